import { invalidArgument } from "./errors.js";

/** A review's id is the date and time in UTC, then a random part. */
export function isReviewId(id: string): boolean {
  return /^\d{8}-\d{6}-[0-9a-z]{1,32}$/.test(id);
}

/** For a `ReviewStore`'s `save`: throws `INVALID_ARGUMENT` unless it is a review's id. */
export function requireReviewId(id: string): void {
  if (isReviewId(id)) return;
  const hint = "Give the date and time in UTC and a random part, as in 20260131-094500-a1b2c3.";
  throw invalidArgument(`"${id}" is not a review's id.`, hint);
}

/** For a `ReviewStore`'s `get`: finds an id by itself, its file's name, its unique start or its random part. */
export function findReviewId(ids: readonly string[], name: string): string | undefined {
  if (name === "") return undefined;
  const exact = ids.find((id) => id === name || `${id}.json` === name);
  const matches = exact ? [exact] : ids.filter((id) => id.startsWith(name) || id.endsWith(`-${name}`));
  if (matches.length <= 1) return matches[0];
  const hint = `Give more of the id, such as ${matches.slice(0, 3).join(" or ")}.`;
  throw invalidArgument(`"${name}" matches ${matches.length} reviews.`, hint);
}
