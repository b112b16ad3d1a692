import { constants } from "node:fs";
import { readFile } from "node:fs/promises";
import { type SavedReview, VetdiffError } from "@vetdiff/core";
import { savedReview } from "@vetdiff/schemas";
import { nullIfMissing, storeError } from "@vetdiff/system";
import { fieldsOf, parseJson } from "@vetdiff/utils";
import type { ReviewFile } from "./entries.js";

export const FORMAT = 1;
export const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW;

/** Null when another process has pruned the file since it was listed. */
export async function readReview({ id, path }: ReviewFile): Promise<SavedReview | null> {
  const text = await readFile(path, { encoding: "utf8", flag: READ_FLAGS })
    .catch(nullIfMissing)
    .catch((cause) => Promise.reject(storeError("read", path, cause)));
  if (text === null) return null;
  const value = parseJson(text);
  if (value === undefined) throw damaged(path, "it is not JSON");
  const { format } = fieldsOf(value);
  if (typeof format === "number" && format > FORMAT) {
    const message = `Review ${id} has format ${format}, and this vetdiff reads format ${FORMAT}.`;
    throw new VetdiffError("FORMAT_TOO_NEW", message, { hint: "Upgrade vetdiff to read it." });
  }
  const result = savedReview.safeParse(value);
  if (!result.success) {
    const key = result.error.issues[0]?.path.join(".");
    throw damaged(path, key ? `"${key}" is missing or wrong` : "it is not an object", result.error);
  }
  if (result.data.id !== id) throw damaged(path, "its id differs from its name");
  // The original, since the checked copy lacks the keys that a later release has added.
  return value as SavedReview;
}

function damaged(path: string, reason: string, cause?: unknown): VetdiffError {
  const hint = "Delete that file and run the review again.";
  return new VetdiffError("STORE_FAILED", `${path} is damaged: ${reason}.`, { hint, cause });
}
