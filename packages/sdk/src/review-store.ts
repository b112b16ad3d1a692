import { join } from "node:path";
import type { ReviewStore } from "@vetdiff/core";
import type { Repository } from "@vetdiff/git-adapters";
import { createReviewStore } from "@vetdiff/job-store";
import { userDataDir } from "./project/folders.js";
import { isInitialized } from "./project/init.js";
import { REVIEWS_DIR } from "./project/paths.js";
import { findReviewFolder } from "./reviews/data-folder.js";
import type { Workspace } from "./workspace.js";

export interface ProjectStore {
  store: ReviewStore;
  dir: string;
  projectPath: string;
}

/**
 * Reviews are saved in the project after `init`, and before that outside it, so that a first run leaves
 * nothing in the tree. All of those places are read. Null when there is nowhere to save.
 */
export async function openReviewStore({
  cwd,
  project,
  repository,
}: Workspace<Repository | null>): Promise<ProjectStore | null> {
  const projectPath = project.root ?? cwd;
  const data = userDataDir(project.env);
  const inside = project.root && join(project.root, REVIEWS_DIR);
  const outside = [
    data && (await findReviewFolder(join(data, "reviews"), projectPath, repository)),
    repository && join(repository.gitDir, "vetdiff", "reviews"),
  ];
  const preferInside = project.root !== null && (project.bare || (await isInitialized(project)));
  const [dir, ...alsoRead] = (preferInside ? [inside, ...outside] : [...outside, inside]).filter(
    (candidate) => typeof candidate === "string",
  );
  return dir ? { store: createReviewStore({ dir, alsoRead }), dir, projectPath } : null;
}
