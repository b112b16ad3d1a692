import { memoize } from "@vetdiff/utils";
import type { Language } from "../languages.js";
import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";
import { definitionsIn } from "./definitions.js";
import type { Dialect } from "./dialect.js";
import { c } from "./dialects/c.js";
import { csharp } from "./dialects/csharp.js";
import { go } from "./dialects/go.js";
import { java } from "./dialects/java.js";
import { javascript } from "./dialects/javascript.js";
import { php } from "./dialects/php.js";
import { python } from "./dialects/python.js";
import { ruby } from "./dialects/ruby.js";
import { rust } from "./dialects/rust.js";
import { importsIn } from "./imports.js";
import type { Outline } from "./model.js";
import { referencesIn } from "./references.js";

const DIALECTS: Record<Language, () => Dialect> = {
  typescript: javascript,
  tsx: javascript,
  javascript,
  python,
  go,
  rust,
  java,
  c,
  cpp: c,
  csharp,
  ruby,
  php,
};

const dialectOf = memoize((language: Language) => DIALECTS[language]());

// Keyed weakly, so an outline lives no longer than its file and no caller can see another's.
const outlines = new WeakMap<SourceFile, Outline>();

/** Each part is worked out when first read. Empty with no `root`. */
export function outlineOf(source: SourceFile): Outline {
  const { root, language } = source;
  if (!root || !language) return { definitions: [], imports: [], references: [], namespace: null };
  const outline = outlines.get(source) ?? createOutline(source, root, dialectOf(language));
  outlines.set(source, outline);
  return outline;
}

function createOutline({ path, text }: SourceFile, root: SyntaxNode, dialect: Dialect): Outline {
  const once = <T>(compute: () => T) => memoize<void, T>(compute);
  const defined = once(() => definitionsIn(root, dialect, path));
  const imported = once(() => importsIn(root, dialect, text));
  const references = once(() => referencesIn(root, dialect, text, [...defined().spans, ...imported().spans]));
  const namespace = once(() => dialect.namespace?.(root) ?? null);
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
