import type { RepoLocation } from "../locate.js";
import type { GitContext } from "../runner.js";
import { alternatesWith, type Workspace } from "../workspace.js";
import type { Shadow } from "./shadow.js";

/** One working tree, with the user's repository and the shadow beside it. */
export interface Repos {
  root: string;
  location: RepoLocation;
  user: GitContext;
  shadow: Shadow;
  /** Made when a review first needs the user's objects too, and closed with the store. */
  workspace?: Workspace;
}

/** The user's repository, with the shadow's objects readable in it. */
export function withShadowObjects({ user, shadow }: Repos): GitContext {
  return { ...user, env: { ...user.env, ...alternatesWith(shadow.path("objects"), user.env) } };
}
