import { memoize, memoizeWeak } from "@vetdiff/utils";
import { entryOf } from "../languages/table.js";
import { lazyFields } from "../lazy-fields.js";
import type { OutlineRules } from "../rules/outline.js";
import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";
import { definitionsIn } from "./definitions.js";
import { importsIn } from "./imports.js";
import type { Outline } from "./model.js";
import { referencesIn } from "./references.js";

const buildRules = memoize((build: () => OutlineRules) => build());

/** Each part is worked out when first read. Empty with no `root`. */
export const outlineOf = memoizeWeak(({ root, path, text }: SourceFile): Outline => {
  const build = entryOf(path).outline;
  if (!root || !build) return { definitions: [], imports: [], references: [], namespace: null };
  const rules = buildRules(build);
  const defined = memoize((node: SyntaxNode) => definitionsIn(node, rules, path));
  const imported = memoize((node: SyntaxNode) => importsIn(node, rules, text));
  return lazyFields<Outline>({
    definitions: () => defined(root).definitions,
    imports: () => imported(root).imports,
    references: () => referencesIn(root, rules, text, [...defined(root).spans, ...imported(root).spans]),
    namespace: () => rules.namespace?.(root) ?? null,
  });
});
