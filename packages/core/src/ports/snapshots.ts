import type { Change, FileVersion } from "../change.js";
import type { LineEdit } from "../splice.js";
import type { TurnHistory } from "./turn-start.js";

/** The mode of a file that is too large or cannot be read. Its `blob` identifies its size and time, not its content. */
export const UNRECORDED = "160000";

/** The working tree at one moment. */
export interface Capture {
  /** Raw bytes, with the files of submodules and nested repositories as ordinary ones. */
  tree: string;
  /** What exists but is ignored, and so is not in the tree. A folder ends in `/`. */
  ignored: string[];
  /** The ignored files that are in the tree only because `keep` has them. */
  kept: string[];
  /**
   * The files and symlinks whose permission bits are not what the umask would give, or whose owner is not
   * that of the root folder. A symlink has no bits, and `owner` is absent when it is the root folder's.
   */
  permissions: [path: string, bits: number | null, owner?: [uid: number, gid: number]][];
}

export interface Head {
  commit: string | null;
  branch: string | null;
}

export interface PathDifference {
  path: string;
  old: FileVersion | null;
  new: FileVersion | null;
}

/**
 * Raw copies of one working tree, kept apart from the user's repository. The caller lets one process at
 * a time capture or prune. An object that is missing is `SNAPSHOT_DAMAGED`, never an absent file.
 */
export interface SnapshotStore extends TurnHistory {
  /** The working tree. */
  readonly root: string;
  /** A folder for this working tree's records, open to its owner only. It exists. */
  readonly dir: string;
  /** Records the working tree. A file in the tree `keep` stays recorded even if it is now ignored. */
  capture(options?: { keep?: string; onProgress?(done: number, total: number): void }): Promise<Capture>;
  version(tree: string, path: string): Promise<FileVersion | null>;
  /** The paths that differ, in git's order, with no renames. */
  compareTrees(old: string, current: string): Promise<PathDifference[]>;
  /** For each pair of blobs, the runs of lines that differ, whatever bytes they hold. */
  compareBlobs(pairs: readonly (readonly [old: string, current: string])[]): Promise<LineEdit[][]>;
  /** A tree with paths set or removed. Setting one removes any file above it and any files below it. */
  editTree(
    tree: string,
    edits: readonly (readonly [path: string, version: FileVersion | null])[],
  ): Promise<string>;
  blobSize(blob: string): Promise<number>;
  readBlob(blob: string): Promise<Uint8Array>;
  /** With `durable`, an intact copy is on the disk, and not only in its cache, when this resolves. */
  writeBlob(bytes: Uint8Array, options?: { durable?: boolean }): Promise<string>;
  /** Two of its trees as a change to review, with renames found. Both also hold what a sparse checkout leaves out. */
  change(
    old: string,
    current: string,
    options?: { select?(file: { path: string; oldPath: string }): boolean; maxBytes?: number },
  ): Promise<Change>;
  /** Frees what none of these trees needs. It is cheap to call often, and does work only when that is due. */
  prune(keep: readonly string[]): Promise<void>;

  head(): Promise<Head>;
  /** In a few words, how HEAD has moved since then other than by making commits. Null if it has not. */
  movedSince(then: Head): Promise<string | null>;
  /** The capture's tree with every uncommitted change taken back: HEAD as a checkout would write it. */
  treeOfHead(capture: Capture): Promise<string>;
  /** Those of the paths that commits have changed since `commit`, as a checkout of HEAD would write them. */
  committedSince(commit: string | null, paths: readonly string[]): Promise<Map<string, FileVersion | null>>;
  /** Records the user's index as it is now, for `stage` and `followSparseCheckout`. */
  rememberIndex(): Promise<void>;
  /** Records the inode numbers of the latest capture's files, so that a moved file can be recognised. */
  rememberInodes(): Promise<void>;
  /** Those of the inodes that `rememberInodes` did not record. Null when that is unknown. */
  unknownInodes(inodes: readonly bigint[]): Promise<Set<bigint> | null>;
  /**
   * An earlier tree, brought in line with the capture `current` where only a sparse checkout made them differ:
   * without the files that it has taken off the disk since `rememberIndex`, and with those that it has put there.
   */
  followSparseCheckout(tree: string, current: string): Promise<string>;
  /**
   * Stages paths as they are on disk. It leaves alone a path that is in conflict, or whose version in the
   * tree `before` is neither in the remembered index nor in the present one, since it held unstaged edits.
   */
  stage(
    paths: readonly string[],
    before: string,
  ): Promise<{ staged: string[]; left: { path: string; reason: string }[] }>;
}
