import type { Import } from "../outline/model.js";

/** What an import means in a tree. */
export type Resolution =
  /** A file, or a folder with its final slash: a Go package, or a Python package with no `__init__.py`. */
  | { kind: "found"; path: string }
  /** It can only mean a file of this tree, and none of these is there. A build may still make one. */
  | { kind: "missing"; candidates: string[] }
  | { kind: "package"; name: string }
  | { kind: "unknown" };

export type ImportRequest = Pick<Import, "specifier" | "kind" | "names">;

export interface Resolver {
  /** `from` is the path of the file that holds the import. */
  resolve(from: string, request: ImportRequest): Promise<Resolution>;
}

export const UNKNOWN: Resolution = { kind: "unknown" };
