import { createHash } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
} from "node:fs";
import {
  decodeBytes,
  encodeBytes,
  type FileVersion,
  makeVisible,
  systemCode,
  UNRECORDED,
  VetdiffError,
} from "@vetdiff/core";
import { attempt, folderOf, memoize } from "@vetdiff/utils";
import { SYMLINK } from "../tree.js";
import { isAbsent, isDenied } from "./files.js";
import type { Shadow } from "./shadow.js";

const MAX_BYTES = 32 * 1024 ** 2;
const READ_ATTEMPTS = 5;
// Without these, a file that had just become a link would be followed, and a FIFO waited for.
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** What is at a path. `other` is a socket, a FIFO or a device, and `denied` is what we may not look at. */
export interface Sighting {
  kind: "file" | "symlink" | "folder" | "other" | "absent" | "denied";
  size: number;
  bits: number;
  owner: [uid: number, gid: number];
  mtime: number;
  ctime: number;
}

/** One look at the files under a folder, which never goes through a symlink. */
export class Disk {
  private readonly folderKind = memoize((folder: string) => (folder ? this.look(folder).kind : "folder"));

  constructor(readonly root: string) {}

  look(path: string): Sighting {
    const above = this.folderKind(folderOf(path).slice(0, -1));
    if (above !== "folder") return unseen(above === "denied" ? "denied" : "absent");
    try {
      const stats = lstatSync(this.absolute(path), { throwIfNoEntry: false });
      return stats ? sightingOf(stats) : unseen("absent");
    } catch (error) {
      if (isAbsent(error)) return unseen("absent");
      if (isDenied(error)) return unseen("denied");
      throw error;
    }
  }

  /** The paths in a folder, or null when it may not be read. */
  list(folder: string): string[] | null {
    try {
      const names = readdirSync(this.absolute(folder), "buffer").map((name) => decodeBytes(name));
      return names.filter((name) => name !== ".git").map((name) => (folder ? `${folder}/${name}` : name));
    } catch (error) {
      if (isAbsent(error)) return [];
      if (isDenied(error)) return null;
      throw error;
    }
  }

  holdsRepository(folder: string): boolean {
    return ["file", "folder", "symlink"].includes(this.look(`${folder}/.git`).kind);
  }

  canRecord(path: string, { kind, size, bits }: Sighting): boolean {
    if (kind !== "file" || size > MAX_BYTES) return kind === "symlink";
    return (
      (bits & 0o444) === 0o444 || attempt(() => accessSync(this.absolute(path), constants.R_OK)) !== null
    );
  }

  /** Stores the bytes at a path. Null when no file or symlink is there. */
  record(shadow: Shadow, path: string): FileVersion | null {
    for (let tries = 1; tries <= READ_ATTEMPTS; tries++) {
      const seen = this.look(path);
      if (seen.kind === "denied" || seen.size > MAX_BYTES) return unrecorded(shadow, path, seen);
      if (seen.kind !== "file" && seen.kind !== "symlink") return null;
      let bytes: Buffer | null = null;
      try {
        bytes =
          seen.kind === "file"
            ? this.read(path, tries === READ_ATTEMPTS)
            : readlinkSync(this.absolute(path), "buffer");
      } catch (error) {
        if (isDenied(error)) return unrecorded(shadow, path, seen);
        // It has just gone, or become something else.
        if (!isAbsent(error) && !["ELOOP", "EINVAL", "ENXIO"].includes(systemCode(error) ?? "")) throw error;
      }
      const mode = seen.kind === "symlink" ? SYMLINK : seen.bits & 0o100 ? "100755" : "100644";
      if (bytes) return { mode, blob: shadow.writeObject("blob", bytes) };
    }
    throw new VetdiffError("SNAPSHOT_FAILED", `${makeVisible(path)} keeps changing while it is read.`, {
      hint: "Stop the program that writes it, or add it to .gitignore.",
    });
  }

  absolute(path: string): Buffer {
    return encodeBytes(`${this.root}/${path}`);
  }

  /** Null when it changed meanwhile. A log may never stand still, so the last try takes what it got. */
  private read(path: string, isLastTry: boolean): Buffer | null {
    const descriptor = openSync(this.absolute(path), READ_FLAGS);
    try {
      const before = fstatSync(descriptor);
      if (!before.isFile() || before.size > MAX_BYTES) return null;
      const bytes = readFileSync(descriptor);
      const isStill = isSame(sightingOf(before), sightingOf(fstatSync(descriptor)));
      return isStill || isLastTry ? bytes : null;
    } finally {
      closeSync(descriptor);
    }
  }
}

export function isSame(a: Sighting, b: Sighting): boolean {
  return a.kind === b.kind && a.size === b.size && a.mtime === b.mtime && a.ctime === b.ctime;
}

export function unseen(kind: "absent" | "denied"): Sighting {
  return { kind, size: 0, bits: 0, owner: [0, 0], mtime: 0, ctime: 0 };
}

/** The path is part of the id, so that two such files are never taken for a rename. */
export function unrecorded({ hash }: Shadow, path: string, { size, mtime }: Sighting): FileVersion {
  return { mode: UNRECORDED, blob: createHash(hash).update(`${size} ${mtime} ${path}`).digest("hex") };
}

function sightingOf(stats: Stats): Sighting {
  const kind = stats.isFile()
    ? "file"
    : stats.isDirectory()
      ? "folder"
      : stats.isSymbolicLink()
        ? "symlink"
        : "other";
  return {
    kind,
    size: kind === "folder" ? 0 : stats.size,
    bits: stats.mode & 0o7777,
    owner: [stats.uid, stats.gid],
    mtime: stats.mtimeMs,
    ctime: stats.ctimeMs,
  };
}
