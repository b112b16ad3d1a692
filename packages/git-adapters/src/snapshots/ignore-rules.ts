import { hasRawBytes } from "@vetdiff/core";
import { firstIndexWhere, folderOf, groupBy, memoize } from "@vetdiff/utils";
import { type GitContext, git, recordsOf, tryGit } from "../runner.js";
import { checkIgnore } from "./check-ignore.js";
import type { Disk } from "./disk.js";
import { nestedContext } from "./user-git.js";

/** The repository at the root of the working tree, or one nested in it. */
interface Owner {
  /** `""` or `"sub/dir/"`. */
  prefix: string;
  context: GitContext;
}

/**
 * What the repositories in a working tree ignore and track. Every repository above a path is asked about it,
 * so `git init` in an ignored folder does not expose its files.
 */
export class IgnoreRules {
  constructor(
    private readonly user: GitContext,
    private readonly disk: Disk,
  ) {}

  /** Those of the paths that a rule matches, tracked or not. */
  async ignoredAmong(paths: readonly string[]): Promise<Set<string>> {
    const questions: { owner: Owner; path: string }[] = [];
    for (const path of paths)
      for (const owner of await this.ownersIn(folderOf(path))) questions.push({ owner, path });
    const answers = [...groupBy(questions, ({ owner }) => owner)].map(async ([{ context, prefix }, own]) => {
      const relative = own.map(({ path }) => path.slice(prefix.length));
      return (await checkIgnore(context, relative)).map((path) => prefix + path);
    });
    return new Set((await Promise.all(answers)).flat());
  }

  async isTracked(path: string): Promise<boolean> {
    return (await this.trackedBetween(path, `${path}\0`)).length > 0;
  }

  trackedBelow(folder: string): Promise<string[]> {
    // "0" is the character after "/".
    return this.trackedBetween(`${folder}/`, `${folder}0`);
  }

  /** The tracked paths that sort from `first` up to `end`, which lies in the same folder and is left out. */
  private async trackedBetween(first: string, end: string): Promise<string[]> {
    const indexes = await Promise.all((await this.ownersIn(folderOf(end))).map(this.trackedBy));
    return indexes.flatMap((paths) =>
      paths.slice(
        firstIndexWhere(paths, (path) => path >= first),
        firstIndexWhere(paths, (path) => path >= end),
      ),
    );
  }

  /** Sorted paths from the root of the working tree. */
  private readonly trackedBy = memoize(async ({ context, prefix }: Owner) => {
    const paths = recordsOf(await git(context, ["ls-files", "-z"]));
    return paths.map((path) => prefix + path).sort();
  });

  /** The repositories that hold the files of a folder, which is `""` or ends in `/`. */
  private readonly ownersIn = memoize(async (prefix: string): Promise<Owner[]> => {
    if (prefix === "") return [{ prefix, context: this.user }];
    const folder = prefix.slice(0, -1);
    const outer = await this.ownersIn(folderOf(folder));
    // No process can be started in a folder whose name is not UTF-8.
    if (!this.disk.holdsRepository(folder) || hasRawBytes(folder)) return outer;
    const context = nestedContext(this.user, folder);
    if ((await tryGit(context, ["rev-parse", "--git-dir"])).code !== 0) return outer;
    // What a repository tracks does not count when the repository itself is ignored.
    const isIgnored = (await this.ignoredAmong([folder])).size > 0 && !(await this.isTracked(folder));
    return isIgnored ? outer : [...outer, { prefix, context }];
  });
}
