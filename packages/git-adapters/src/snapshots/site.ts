import type { Location } from "../locate.js";
import type { GitContext } from "../runner.js";
import type { Workspace } from "../workspace.js";
import type { Shadow } from "./shadow.js";

/** One working tree, with the user's repository and the shadow beside it. */
export interface Site {
  root: string;
  location: Location;
  user: GitContext;
  shadow: Shadow;
  /** Made when a review first needs the user's objects too, and closed with the store. */
  workspace?: Workspace;
}
