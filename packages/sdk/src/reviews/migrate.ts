// The first release named a repository's folder of reviews after its path. Another repository may have had that path
// before, and this one may have had another, so each review's age and commit have to say whose it is.

import { statSync } from "node:fs";
import { mkdir, readdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type SavedReview, systemCode } from "@vetdiff/core";
import type { Repository } from "@vetdiff/git-adapters";
import { createReviewStore } from "@vetdiff/job-store";
import { attempt } from "@vetdiff/utils";

const NAMED_BY_PATH = /-[0-9a-f]{12}$/;

/** Moves the repository's reviews to `target`, from the folder of its present path and those of earlier paths. */
export async function migrateReviews(repository: Repository, byPath: string, target: string): Promise<void> {
  const parent = dirname(byPath);
  const names = await readdir(parent).catch(() => []);
  const hasCommit = async ({ commit }: SavedReview) =>
    commit !== null && (await (await repository.history()).commit(commit)) !== null;

  for (const dir of names.filter((name) => NAMED_BY_PATH.test(name)).map((name) => join(parent, name))) {
    const store = createReviewStore({ dir });
    const fileOf = ({ id }: SavedReview) => join(dir, `${id}.json`);
    const existedAt = (path: string, review: SavedReview) => isOlder(path, fileOf(review));
    const wasMadeHere = async (review: SavedReview) =>
      dir === byPath
        ? existedAt(repository.gitDir, review) || hasCommit(review)
        : existedAt(repository.gitDir, review) && hasLeftItsPath(review, fileOf(review)) && hasCommit(review);

    // Most folders are those of other projects, and one review is enough to tell.
    const [latest] = await store.list({ limit: 1 }).catch(() => []);
    if (!latest || (dir !== byPath && !(await wasMadeHere(latest)))) continue;
    for (const review of await store.list())
      if (await wasMadeHere(review)) await move(fileOf(review), join(target, `${review.id}.json`));
  }
}

/** Whether the repository that a review was made in is no longer where it was. */
function hasLeftItsPath(review: SavedReview, file: string): boolean {
  return !isOlder(join(review.project_path, ".git"), file);
}

/** Whether `path` was there when `file` was written. */
function isOlder(path: string, file: string): boolean {
  return attempt(() => statSync(path).birthtimeMs <= statSync(file).mtimeMs) ?? false;
}

async function move(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  await rename(from, to).catch((error) => {
    // Another first run has moved it.
    if (systemCode(error) !== "ENOENT") throw error;
  });
}
