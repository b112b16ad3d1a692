import { type BigIntStats, lstatSync, type Stats } from "node:fs";
import type { Capture } from "@vetdiff/core";
import { attempt } from "@vetdiff/utils";

/** The modes and owners that are not the usual ones, by path. A folder's path ends in `/`. */
export type Permissions = Capture["permissions"];
type Owner = [uid: number, gid: number];

/** The permission bits and the owner of a file or folder. */
export interface Access {
  bits: number;
  owner: Owner;
}

/** What to give a path that is about to be written. A folder counts as executable. */
export type ChooseAccess = (path: string, executable: boolean, present: BigIntStats | null) => Access;

export function accessOf({ mode, uid, gid }: Stats | BigIntStats): Access {
  return { bits: Number(mode) & 0o7777, owner: [Number(uid), Number(gid)] };
}

/** What a path has when `Permissions` leaves it out: the mode that the umask gives, and the root folder's owner. */
export function usualAccess(root: string, executable: boolean, umask = process.umask()): Access {
  return { bits: (executable ? 0o777 : 0o666) & ~umask, owner: accessOf(lstatSync(root)).owner };
}

export function permissionsEntry(path: string, stats: BigIntStats): Permissions[number] {
  const { bits, owner } = accessOf(stats);
  return [path, stats.isSymbolicLink() ? null : bits, owner];
}

/** The list with the entries of `later` in place of those for the same paths. */
export function withPermissions(list: Permissions, later: Permissions): Permissions {
  return [...new Map([...list, ...later].map((entry) => [entry[0], entry])).values()];
}

/**
 * Only root may give a file away, but anyone may hand it to one of their groups. An editor has the same limit.
 * Set the mode afterwards, since a change of owner clears the setuid bit.
 */
export function setOwner(chown: (uid: number, gid: number) => void, [uid, gid]: Owner): void {
  const UNCHANGED = -1;
  if (attempt(() => chown(uid, gid)) === null) attempt(() => chown(UNCHANGED, gid));
}
