import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeBytes, type TurnStart } from "@vetdiff/core";
import { foldersAbove } from "@vetdiff/utils";
import { checkIgnore } from "../snapshots/check-ignore.js";
import type { Shadow } from "../snapshots/shadow.js";
import { GitTree } from "../tree.js";

/** The ignore rules of a turn's start. They are written into an empty folder, where git is asked about paths. */
export class StartRules {
  private readonly tree: GitTree;
  private readonly wasIgnored: Set<string>;
  private readonly written = new Set<string>();
  private readonly root: string;
  private readonly excludesFile: string;

  constructor(
    private readonly shadow: Shadow,
    private readonly start: TurnStart,
    old: string,
    scratch: string,
  ) {
    this.tree = new GitTree(shadow.objects, old);
    this.wasIgnored = new Set(start.ignored);
    [this.root, this.excludesFile] = [join(scratch, "tree"), join(scratch, "excludes")];
    mkdirSync(this.root, { recursive: true });
    writeFileSync(this.excludesFile, start.excludes);
  }

  /** Those of the paths that git would have shown. A folder ends in `/`. */
  async visibleAmong(paths: readonly string[]): Promise<string[]> {
    const asked = paths.filter(
      (path) => ![...foldersAbove(path), path].some((one) => this.wasIgnored.has(one)),
    );
    for (const path of asked) await this.recreateFolders(path);
    const { env, signal } = this.shadow.context;
    const config = [`core.excludesFile=${this.excludesFile}`];
    const context = { cwd: this.root, env: { ...env, GIT_WORK_TREE: this.root }, signal, config };
    const ignored = new Set(await checkIgnore(context, asked));
    return asked.filter((path) => !ignored.has(path));
  }

  /** The folders of a path that had no file at the start, the outermost first. A folder is one of its own. */
  async newFoldersOf(path: string): Promise<string[]> {
    const folders = foldersAbove(path).filter((folder) => folder !== "");
    const found = await Promise.all(folders.map((folder) => this.tree.find(folder.slice(0, -1))));
    return folders.filter((_, at) => !found[at]);
  }

  /** Makes each folder of a path, since a rule such as `build/` matches only a real one, with its `.gitignore`. */
  private async recreateFolders(path: string): Promise<void> {
    for (const folder of foldersAbove(path)) {
      if (this.written.has(folder)) continue;
      this.written.add(folder);
      mkdirSync(encodeBytes(join(this.root, folder)), { recursive: true });
      const file = `${folder}.gitignore`;
      const rules = this.start.ignoredRules[file] ?? (await this.tree.read(file));
      if (rules) writeFileSync(encodeBytes(join(this.root, file)), rules);
    }
  }
}
