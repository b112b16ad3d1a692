import { isVetdiffError } from "@vetdiff/core";
import { withLock } from "@vetdiff/system";
import type { RepositoryLocation } from "../forge.js";

// The holder may be asking the model about fixes, or waiting out a rate limit.
const WAIT_MS = 15 * 60_000;

/** Lets one run at a time, among those that share `dir`, read and post a pull request's comments. No host has such a lock. */
export async function oneAtATime<T>(
  { url, repo, number }: Pick<RepositoryLocation, "url" | "repo"> & { number: number },
  { dir, signal }: { dir: string | null | undefined; signal?: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  if (!dir) return work();
  let isHeld = false;
  const held = () => {
    isHeld = true;
    return work();
  };
  try {
    const name = `${url}/${repo}#${number}`.toLowerCase();
    return await withLock(dir, signal, held, { name, waitMs: WAIT_MS });
  } catch (error) {
    if (isHeld || isVetdiffError(error)) throw error;
    // A CI job's home may be read-only.
    return work();
  }
}
