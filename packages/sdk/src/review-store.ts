import { join } from "node:path";
import type { ReviewStore } from "@vetdiff/core";
import { createReviewStore } from "@vetdiff/job-store";
import { userDataDir } from "@vetdiff/system";
import { isInitialized } from "./project/init.js";
import { REVIEWS_DIR } from "./project/paths.js";
import type { Project } from "./project/project.js";
import { findReviewFolder } from "./reviews/data-folder.js";

export interface ProjectStore {
  store: ReviewStore;
  /** Where new reviews are saved, each as `<id>.json`. */
  dir: string;
  projectPath: string;
}

/**
 * Reviews are saved in the project after `init`, and before that outside it, so that a first run leaves
 * nothing in the tree. All of those places are read. Null when there is nowhere to save.
 */
export async function openReviewStore(project: Project): Promise<ProjectStore | null> {
  const { cwd, repository } = project;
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
