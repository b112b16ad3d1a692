import { memoize } from "@vetdiff/utils";
import { entryOf } from "../languages/table.js";
import type { OutlineRules } from "../rules/outline.js";
import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";
import { definitionsIn } from "./definitions.js";
import { importsIn } from "./imports.js";
import type { Outline } from "./model.js";
import { referencesIn } from "./references.js";

const buildRules = memoize((build: () => OutlineRules) => build());

// Keyed weakly, so an outline lives no longer than its file and no caller can see another's.
const outlines = new WeakMap<SourceFile, Outline>();

/** Each part is worked out when first read. Empty with no `root`. */
export function outlineOf(source: SourceFile): Outline {
  const { root, path } = source;
  const build = entryOf(path).outline;
  if (!root || !build) return { definitions: [], imports: [], references: [], namespace: null };
  const outline = outlines.get(source) ?? createOutline(source, root, buildRules(build));
  outlines.set(source, outline);
  return outline;
}

function createOutline({ path, text }: SourceFile, root: SyntaxNode, rules: OutlineRules): Outline {
  const once = <T>(compute: () => T) => memoize<void, T>(compute);
  const defined = once(() => definitionsIn(root, rules, path));
  const imported = once(() => importsIn(root, rules, text));
  const references = once(() => referencesIn(root, rules, text, [...defined().spans, ...imported().spans]));
  const namespace = once(() => rules.namespace?.(root) ?? null);
  return {
    get definitions() {
      return defined().definitions;
    },
    get imports() {
      return imported().imports;
    },
    get references() {
      return references();
    },
    get namespace() {
      return namespace();
    },
  };
}
