import { decodeBytes } from "@vetdiff/core";
import { type GitContext, git, tryGit } from "../runner.js";
import { CheckIgnore } from "./check-ignore.js";
import type { Disk } from "./disk.js";
import { byteKey } from "./trees.js";
import { nestedContext } from "./user-git.js";

interface Owner {
  /** `""` or `"sub/dir/"`. */
  prefix: string;
  context: GitContext;
  check: CheckIgnore;
  /** Byte keys, in order. */
  tracked?: Promise<string[]>;
}

/**
 * What the repositories in a working tree ignore and track. A path answers to every repository above it,
 * so `git init` in a folder brings nothing that was ignored to light.
 */
export class Rules {
  private readonly top: Owner;
  private readonly owners = new Map<string, Promise<Owner[]>>();
  private readonly checks: CheckIgnore[] = [];

  constructor(
    context: GitContext,
    private readonly disk: Disk,
  ) {
    this.top = this.owner("", context);
    this.top.check.start();
  }

  /** Those of the paths that a rule matches, tracked or not. */
  async ignoredAmong(paths: readonly string[]): Promise<Set<string>> {
    const asked = new Map<Owner, string[]>();
    let folder: string | undefined;
    let owners: Owner[] = [];
    for (const path of paths) {
      if (folder !== folderOf(path)) {
        folder = folderOf(path);
        owners = await this.ownersOf(folder);
      }
      for (const owner of owners) {
        if (!asked.has(owner)) asked.set(owner, []);
        asked.get(owner)?.push(path);
      }
    }
    const found = [...asked].map(async ([{ check, prefix }, own]) => {
      const answers = await check.ask(own.map((path) => path.slice(prefix.length)));
      return own.filter((_, at) => answers[at]);
    });
    return new Set((await Promise.all(found)).flat());
  }

  async isTracked(path: string): Promise<boolean> {
    return tracks(await this.ownersOf(folderOf(path)), path);
  }

  async trackedBelow(folder: string): Promise<string[]> {
    const found = (await this.ownersOf(folderOf(folder))).map(async (owner) => {
      const keys = await trackedBy(owner);
      const start = byteKey(folder.slice(owner.prefix.length));
      // "0" is the character after "/".
      const below = keys.slice(placeOf(keys, `${start}/`), placeOf(keys, `${start}0`));
      return below.map((key) => owner.prefix + decodeBytes(Buffer.from(key, "latin1")));
    });
    return (await Promise.all(found)).flat();
  }

  async close(): Promise<void> {
    await Promise.all(this.checks.map((check) => check.close()));
  }

  private ownersOf(folder: string): Promise<Owner[]> {
    const owners = this.owners.get(folder) ?? this.findOwners(folder);
    this.owners.set(folder, owners);
    return owners;
  }

  private async findOwners(folder: string): Promise<Owner[]> {
    if (!folder) return [this.top];
    const outer = await this.ownersOf(folderOf(folder));
    // No process can be started in a folder whose name is not UTF-8.
    if (!this.disk.holdsRepository(folder) || typeof this.disk.absolute(folder) !== "string") return outer;
    const context = nestedContext(this.top.context, folder);
    if ((await tryGit(context, ["rev-parse", "--git-dir"])).code !== 0) return outer;
    // What a repository tracks does not count when the repository itself is ignored.
    const answers = await Promise.all(
      outer.map(({ check, prefix }) => check.ask([folder.slice(prefix.length)])),
    );
    if (answers.flat().includes(true) && !(await tracks(outer, folder))) return outer;
    return [...outer, this.owner(`${folder}/`, context)];
  }

  private owner(prefix: string, context: GitContext): Owner {
    const check = new CheckIgnore(context);
    this.checks.push(check);
    return { prefix, context, check };
  }
}

async function tracks(owners: readonly Owner[], path: string): Promise<boolean> {
  for (const owner of owners) {
    const keys = await trackedBy(owner);
    const key = byteKey(path.slice(owner.prefix.length));
    if (keys[placeOf(keys, key)] === key) return true;
  }
  return false;
}

function trackedBy(owner: Owner): Promise<string[]> {
  owner.tracked ??= git(owner.context, ["ls-files", "-z"]).then((output) =>
    output.toString("latin1").split("\0").slice(0, -1),
  );
  return owner.tracked;
}

/** The place of the first key that is not before this one. */
function placeOf(keys: readonly string[], key: string): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] ?? "") < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
