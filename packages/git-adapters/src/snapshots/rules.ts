import { statSync } from "node:fs";
import { join } from "node:path";
import { decodeBytes } from "@vetdiff/core";
import { type GitContext, tryGit } from "../runner.js";
import type { Base } from "./base.js";
import { CheckIgnore } from "./check-ignore.js";
import type { Disk } from "./disk.js";
import type { Site } from "./site.js";
import { keysBelow, type Tracker, tracks } from "./tracked.js";
import { nestedContext } from "./user-git.js";

interface Owner extends Tracker {
  check: CheckIgnore;
}

/**
 * What the repositories in a working tree ignore and track. A path answers to every repository above it,
 * so `git init` in a folder brings nothing that was ignored to light.
 */
export class Rules {
  private readonly top: Owner;
  private readonly owners = new Map<string, Promise<Owner[]>>();
  private readonly checks: CheckIgnore[] = [];

  private readonly indexStamp: string;
  private readonly knownUntracked: Set<string>;
  private readonly foundUntracked = new Set<string>();

  constructor(
    { user, location }: Site,
    private readonly disk: Disk,
    known: Base["untracked"],
  ) {
    this.top = this.owner("", user);
    const index = statSync(join(location.gitDir, "index"), { throwIfNoEntry: false });
    this.indexStamp = `${index?.ino} ${index?.size} ${index?.mtimeMs} ${index?.ctimeMs}`;
    this.knownUntracked = new Set(known?.index === this.indexStamp ? known.paths : []);
  }

  warmUp(): void {
    this.top.check.start();
  }

  /** What spares the next capture from listing the user's index, if that has not changed. */
  untracked(): Base["untracked"] {
    return { index: this.indexStamp, paths: [...this.foundUntracked] };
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
    return tracks(await this.trackersOf(path), path);
  }

  async trackedBelow(folder: string): Promise<string[]> {
    const found = (await this.trackersOf(folder)).map(async (owner) => {
      const below = await keysBelow(owner, folder);
      return below.map((key) => owner.prefix + decodeBytes(Buffer.from(key, "latin1")));
    });
    return (await Promise.all(found)).flat();
  }

  async close(): Promise<void> {
    await Promise.all(this.checks.map((check) => check.close()));
  }

  /** The repositories that may track a path or something below it. */
  private async trackersOf(path: string): Promise<Owner[]> {
    const owners = await this.ownersOf(folderOf(path));
    if (
      !this.knownUntracked.has(path) &&
      ((await tracks([this.top], path)) || (await keysBelow(this.top, path)).length)
    )
      return owners;
    this.foundUntracked.add(path);
    return owners.slice(1);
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

function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
