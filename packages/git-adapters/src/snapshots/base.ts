import { existsSync } from "node:fs";
import type { Capture } from "@vetdiff/core";
import type { Shadow } from "./shadow.js";
import type { Edit } from "./trees.js";

/**
 * A cache that saves a capture from reading every file: a git index, never changed once written, and its tree.
 * A capture is that tree plus whatever differs from the index. Losing it only costs time.
 */
export interface Base {
  /** A name in `indexes/`, or null when there is none yet. */
  index: string | null;
  tree: string;
  /** Files so new when they were indexed that git, which counts whole seconds, could miss an edit. */
  unsure: string[];
  /** The usual umask and owner, to which `permissions` lists the exceptions. A base without `owner` is rebuilt. */
  umask: number;
  owner?: string;
  permissions: Capture["permissions"];
  /** The files in the index that an ignore rule matches, and a digest of the rules that said so. */
  matched: { rules: string; paths: string[] } | null;
  /** The tree of the latest capture. */
  latest: string | null;
  /** The edits that turn `tree` into `latest`. Null before the first capture. */
  overlay: Edit[] | null;
}

/** The umask, and the root folder's owner as `uid,gid`. */
export type UsualAccess = Required<Pick<Base, "umask" | "owner">>;

export function emptyBase(shadow: Shadow, usual: UsualAccess, latest: string | null): Base {
  return {
    index: null,
    tree: shadow.emptyTree,
    unsure: [],
    ...usual,
    permissions: [],
    matched: null,
    latest,
    overlay: null,
  };
}

export function readBase(shadow: Shadow): Base | null {
  const base = shadow.readCache<Base>("base.json");
  return base?.index && !existsSync(indexPath(shadow, base.index)) ? null : base;
}

export function indexPath(shadow: Shadow, name: string): string {
  return shadow.path(`indexes/${name}`);
}
