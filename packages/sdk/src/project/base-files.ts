import { posix } from "node:path";
import { decodeBytes, encodeBytes, type Tree } from "@vetdiff/core";
import { INSTRUCTION_FILES, LENSES_DIR, PROFILES_DIR, RULE_FILES } from "./paths.js";
import { treeFiles } from "./tree-files.js";
import { type ListedFiles, resolveInside, workingFiles } from "./working-files.js";

/** The two ends of a change, and every path that differs between them. */
export interface Comparison {
  trees: { old: Tree; new: Tree };
  paths: readonly string[];
}

export interface BaseFiles {
  /** The working tree, but with each file that the change edits as the base has it. */
  files: ListedFiles;
  /** The rule files that the change adds, edits or removes. */
  editedRules: string[];
}

const CONFLICT = /^<{7} [0-9a-f]{40,}.*\r?\n([\s\S]*?)^={7}\r?\n[\s\S]*?^>{7} [0-9a-f]{40,}.*\r?\n/gm;

/** Shows the working tree without the change's own edits, so that it cannot write the rules that judge it. */
export async function withoutEdits(
  root: string,
  { trees, paths }: Comparison,
  disk = workingFiles(root),
): Promise<BaseFiles> {
  const [base, tip] = [treeFiles(trees.old), treeFiles(trees.new)];
  // On macOS and Windows, a new `.AI-Review/config.json` is found as `.ai-review/config.json`.
  const changed = new Set(paths.map((path) => path.toLowerCase()));

  /** Where the base has the file, if the change edits it or a symlink on the way to it. Otherwise null. */
  const pathInBase = async (path: string): Promise<string | null> => {
    // The second is for a symlink that git does not track, such as a private CLAUDE.md that leads to AGENTS.md.
    for (const candidate of new Set([path, (await resolveInside(root, path)) ?? path])) {
      if ((await base.route(candidate)).some((step) => changed.has(step.toLowerCase()))) return candidate;
    }
    return null;
  };
  const listAll = async (dir: string, sources: ListedFiles[]): Promise<string[]> =>
    [...new Set((await Promise.all(sources.map((source) => source.list(dir)))).flat())].sort();

  const files: ListedFiles = {
    async read(path) {
      const inBase = await pathInBase(path);
      return inBase === null ? disk.read(path) : keepFirstSide(await base.read(inBase));
    },
    list: (dir) => listAll(dir, [disk, base]),
  };

  const everyPath = [...(await trees.old.list()).map(({ path }) => path), ...paths];
  const ruleFiles = new Set([
    ...RULE_FILES,
    ...(await listAll(LENSES_DIR, [base, tip])),
    ...(await listAll(PROFILES_DIR, [base, tip])),
    ...everyPath.filter((path) => INSTRUCTION_FILES.includes(posix.basename(path))),
  ]);
  const editedRules: string[] = [];
  for (const path of ruleFiles) {
    // A new symlink at `.ai-review` is on the way to every rule file, also to those that do not exist.
    if (
      (await pathInBase(path)) &&
      ((await files.read(path)) || (await tip.read(path)) || (await disk.read(path)))
    )
      editedRules.push(path);
  }
  return { files, editedRules };
}

/** The base of a merge is git's own result, with its conflicts. Both sides predate the change, so the first is used. */
function keepFirstSide(bytes: Uint8Array | null): Uint8Array | null {
  return bytes && encodeBytes(decodeBytes(bytes).replace(CONFLICT, "$1"));
}
