import type { BigIntStats } from "node:fs";
import {
  type Access,
  accessOf,
  type ChooseAccess,
  type Permissions,
  usualAccess,
  withPermissions,
} from "../disk/permissions.js";
import type { State } from "../store/state.js";
import type { JournalEntry } from "./entry.js";
import type { Walk } from "./transfer.js";

/**
 * Chooses modes and owners for one step's writes. A path that is missing gets those that were recorded. One that is
 * there keeps its own, unless nobody chose them. Say root's agent deletes Ada's 0600 file and writes it again, so that
 * it is root's and 0644. A reject makes it Ada's and 0600, and undoing that makes it root's and 0644.
 */
export function accessChooser(root: string, state: State, entry: JournalEntry, walk: Walk): ChooseAccess {
  const inBaseline = lookUpIn(root, state.permissions, state.umask);
  const beforeStep = lookUpIn(root, withPermissions(state.permissions, entry.permissions), state.umask);
  const recordOf = walk === "undo" ? beforeStep : inBaseline;

  /** What the path would have now if nobody had run chmod or chown on it. */
  const automaticAccess = (path: string, present: BigIntStats): Access | null => {
    const executable = present.isDirectory() || isExecutable(Number(present.mode));
    if (entry.action !== "reject" || !state.turn) return null;
    if (walk === "undo") return present.isDirectory() ? null : inBaseline(path, executable);
    if (present.birthtimeMs < state.since) return null;
    const { bits } = usualAccess(root, executable);
    return { bits, owner: [process.geteuid?.() ?? 0, process.getegid?.() ?? 0] };
  };

  return (path, executable, present) => {
    const recorded = recordOf(path, executable);
    if (!present) return recorded;
    const [now, automatic] = [accessOf(present), automaticAccess(path, present)];
    const owner = now.owner.join() === automatic?.owner.join() ? recorded.owner : now.owner;
    if (present.isSymbolicLink() || now.bits === automatic?.bits) return { bits: recorded.bits, owner };
    if (present.isDirectory() || isExecutable(now.bits) === executable) return { bits: now.bits, owner };
    return { bits: recorded.isListed ? recorded.bits : withExecutable(now.bits, executable), owner };
  };
}

function lookUpIn(root: string, permissions: Permissions, umask: number | undefined) {
  const byPath = new Map(permissions.map((entry) => [entry[0], entry]));
  return (path: string, executable: boolean): Access & { isListed: boolean } => {
    const usual = usualAccess(root, executable, umask);
    const [, bits = null, owner = usual.owner] = byPath.get(path) ?? [];
    if (bits === null) return { bits: usual.bits, owner, isListed: false };
    const fits = path.endsWith("/") || isExecutable(bits) === executable;
    return { bits: fits ? bits : withExecutable(bits, executable), owner, isListed: fits };
  };
}

function isExecutable(bits: number): boolean {
  return (bits & 0o100) !== 0;
}

/** Whoever may read the file may then run it, or nobody may. */
function withExecutable(bits: number, executable: boolean): number {
  return executable ? bits | ((bits & 0o444) >> 2) : bits & ~0o111;
}
