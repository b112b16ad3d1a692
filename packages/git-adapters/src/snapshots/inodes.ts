import { copyFileSync, existsSync, lstatSync, rmSync } from "node:fs";
import { encodeBytes } from "@vetdiff/core";
import { attempt } from "@vetdiff/utils";
import { tryGit } from "../runner.js";
import { indexPath, readBase } from "./base.js";
import type { Repos } from "./repos.js";
import { byteKey } from "./trees.js";

const RECORD = "inodes.json";
const INDEX = "inodes-index";
/** One file in the output of `git ls-files -z --debug`: its path, and then lines of what `stat` said. */
const INDEX_ENTRY = /([^\0]*)\0.*?\tino: (\d+)\n.*?\tflags: \w+\n/gs;

/** A capture is an index plus a few paths that differ from it, and its inodes are kept in the same two parts. */
interface Remembered {
  /** The root folder's inode. In a copy of the working tree every inode is another. */
  root: number | null;
  hasIndex: boolean;
  /** The paths for which the index is out of date. The inode is null where no file was recorded. */
  overlay: [path: string, inode: number | null][];
}

export function rememberInodes({ shadow, root }: Repos): void {
  for (const name of [RECORD, INDEX]) rmSync(shadow.path(name), { force: true });
  const base = readBase(shadow);
  if (!base?.overlay) return;
  if (base.index) copyFileSync(indexPath(shadow, base.index), shadow.path(INDEX));
  const remembered: Remembered = {
    root: inodeAt(root, ""),
    hasIndex: base.index !== null,
    overlay: base.overlay.map(([path, version]) => [path, version && inodeAt(root, path)]),
  };
  shadow.writeCache(RECORD, remembered);
}

export async function unknownInodes(repos: Repos, inodes: readonly bigint[]): Promise<Set<bigint> | null> {
  const remembered = repos.shadow.readCache<Remembered>(RECORD);
  if (!remembered || remembered.root !== inodeAt(repos.root, "")) return null;
  const known = new Set(remembered.overlay.map(([, inode]) => inode));
  const unknown = () => new Set(inodes.filter((inode) => !known.has(asGitKeepsIt(inode))));
  if (!remembered.hasIndex || unknown().size === 0) return unknown();

  const env = { GIT_INDEX_FILE: repos.shadow.path(INDEX) };
  const { code, stdout } = await tryGit(repos.shadow.context, ["ls-files", "-z", "--debug"], { env });
  if (code !== 0 || !existsSync(env.GIT_INDEX_FILE)) return null;
  const outdated = new Set(remembered.overlay.map(([path]) => byteKey(path)));
  for (const [, path = "", inode] of stdout.toString("latin1").matchAll(INDEX_ENTRY))
    if (!outdated.has(path)) known.add(Number(inode));
  // Git for Windows records no inodes.
  return known.has(0) ? null : unknown();
}

/** Null if it has gone since the capture, or lies in a folder that we may not read. */
function inodeAt(root: string, path: string): number | null {
  return attempt(() => asGitKeepsIt(lstatSync(encodeBytes(`${root}/${path}`), { bigint: true }).ino));
}

/** Git's index has room for the low 32 bits. */
function asGitKeepsIt(inode: bigint): number {
  return Number(BigInt.asUintN(32, inode));
}
