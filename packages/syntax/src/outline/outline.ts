import { memoize, memoizeWeak } from "@vetdiff/utils";
import { entryOf } from "../languages/table.js";
import { lazyFields } from "../lazy-fields.js";
import type { OutlineRules } from "../rules/outline.js";
import type { SourceFile } from "../source-file.js";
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
  const found = lazyFields({
    defined: () => definitionsIn(root, rules, path),
    imported: () => importsIn(root, rules, text),
  });
  return lazyFields<Outline>({
    definitions: () => found.defined.definitions,
    imports: () => found.imported.imports,
    references: () => referencesIn(root, rules, text, [...found.defined.spans, ...found.imported.spans]),
    namespace: () => rules.namespace?.(root) ?? null,
  });
});
