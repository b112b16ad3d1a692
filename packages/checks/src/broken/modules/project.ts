import { decodeSource, type FileDiff, type Side } from "@vetdiff/core";
import { foldersAbove, memoize, memoizePair } from "@vetdiff/core/internal";
import {
  createResolver,
  type Import,
  type Language,
  languageOf,
  type Outline,
  outlineOf,
  type SourceFile,
} from "@vetdiff/syntax";
import type { Inspection } from "../../kit/inspection.js";
import { baseOf, isSample } from "../../kit/paths.js";
import { componentImports } from "./component-imports.js";

/** Languages that can use each other's definitions count as one. */
export type Family = Exclude<Language, "typescript" | "tsx" | "cpp">;
export type Project = NonNullable<ReturnType<typeof projectOf>>;

export interface Module extends Outline {
  path: string;
  source: SourceFile;
}

export const COMPONENTS = ["vue", "svelte", "astro"];
const MANIFEST =
  /^(?:pom\.xml|build\.gradle.*|.*\.versions\.toml|composer\.json|.*\.(?:csproj|props|gemspec)|Gemfile|pyproject\.toml|setup\.(?:py|cfg)|requirements.*\.txt|package\.json|\.gitmodules)$/;

/** Both trees of a change as modules. Null for a patch file, which has none. */
export function projectOf(change: Inspection) {
  const { trees } = change;
  if (!trees) return null;
  const all = [...change.files, ...change.excluded];

  const text = memoizePair(async (side: Side, path: string) => {
    const bytes = await trees[side].read(path);
    return bytes && decodeSource(bytes);
  });
  const rulesIn = memoize(async (folder: string) => {
    const rules = await text("new", `${folder}.gitignore`);
    return rules === null ? null : (await import("ignore")).default({ allowRelativePaths: true }).add(rules);
  });
  const resolvers = { old: createResolver(trees.old), new: createResolver(trees.new) };
  return {
    change,
    trees,
    text,
    /** The changed files by their new paths. */
    diffs: new Map(all.map((file) => [file.path, file])),
    /** Whether the change may add a dependency that takes over from the code that it removes. */
    mayAddLibrary: all.some(
      (file) => MANIFEST.test(baseOf(file.path)) && change.changed(file, "new").size > 0,
    ),
    resolve: (side: Side, from: string, request: Pick<Import, "specifier" | "kind" | "names">) =>
      resolvers[side].resolve(from, request),
    /** Null when the file is absent or was not parsed. */
    module: memoizePair(async (side: Side, path: string): Promise<Module | null> => {
      const source = await change.sourceAt(side, path);
      // A symlink reads as its target's path.
      if (!source || /^[\w./@-]+$/.test(source.text)) return null;
      if (isComponent(path))
        return {
          path,
          source,
          definitions: [],
          references: [],
          namespace: null,
          imports: componentImports(source),
        };
      if (!source.root) return null;
      const { definitions, imports, references, namespace } = outlineOf(source);
      return { path, source, definitions, imports, references, namespace };
    }),
    async isIgnored(path: string): Promise<boolean> {
      for (const folder of foldersAbove(path).reverse()) {
        const inside = path.slice(folder.length);
        const result = inside ? (await rulesIn(folder))?.test(inside) : undefined;
        if (result?.ignored || result?.unignored) return result.ignored;
      }
      return false;
    },
  };
}

export function familyOf(path: string): Family | null {
  const language = isComponent(path) ? "javascript" : languageOf(path);
  if (language === "typescript" || language === "tsx") return "javascript";
  return language === "cpp" ? "c" : language;
}

/** The regular files of the project's own. */
export function judgedFiles({ files }: Inspection): readonly FileDiff[] {
  return files.filter(({ path, oldPath, oldMode, newMode }) => {
    const isRegular = [oldMode, newMode].every((mode) => mode === null || mode.startsWith("100"));
    return isRegular && !isForeign(path) && (oldPath === path || !isForeign(oldPath));
  });
}

/** The imports of a template are resolved in the project that is made from it. */
export function isForeign(path: string): boolean {
  return isSample(path) || /(?:^|\/)_*(?:templates?|scaffolds?|blueprints?)(?:-[\w-]+)?_*\/|\{\{/.test(path);
}

function isComponent(path: string): boolean {
  return COMPONENTS.some((ending) => path.endsWith(`.${ending}`));
}
