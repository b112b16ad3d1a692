import type { ListedFiles } from "./working-files.js";

export type Env = Record<string, string | undefined>;

/** Where a review runs, as far as settings and rules need to know. */
export interface Project {
  /** The folder that holds `.ai-review`: the work tree, or a bare git dir. Null outside a repository. */
  root: string | null;
  bare: boolean;
  /** The only environment that is read. With `{}` there is no user folder either. */
  env: Env;
  /** Read in place of the disk: in a sparse checkout, and when a change must not be judged by its own rules. */
  files?: ListedFiles;
  /** Whether git tracks this path from the root. */
  isTracked(path: string): Promise<boolean>;
}
