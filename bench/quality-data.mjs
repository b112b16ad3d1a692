import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { VetdiffError } from "@vetdiff/sdk";

/**
 * @typedef {{ file: string, side: "old" | "new", line_start: number, line_end: number, note: string }} Label
 * @typedef {{ url: string, owner: string, name: string, source: string, head: string, labels: Label[] }} Pull
 */

const FILE = "positive_samples.json";
const HINT = `Give --data the dataset folder of github.com/alibaba/aacr-bench, or its ${FILE}.`;

/**
 * Reads AACR-Bench's pull requests and the comments that its labellers found valid.
 * @param {string} path
 * @returns {Pull[]}
 */
export function readPulls(path) {
  const file = [join(path, FILE), join(path, "dataset", FILE), path].find(isFile);
  if (!file) throw new VetdiffError("FILE_NOT_FOUND", `There is no ${FILE} at ${path}.`, { hint: HINT });
  /** @type {(fault: string, cause?: unknown) => Error} */
  const invalid = (fault, cause) =>
    new VetdiffError("INVALID_ARGUMENT", `${file} ${fault}.`, { hint: HINT, cause });
  let entries;
  try {
    entries = JSON.parse(readFileSync(file, "utf8"));
  } catch (cause) {
    throw invalid("cannot be read as JSON", cause);
  }
  if (!Array.isArray(entries)) throw invalid("is not a list of pull requests");

  return entries.map((entry, index) => {
    const { githubPrUrl: url, source_commit: source, target_commit: head, comments } = entry ?? {};
    const [, owner, name] = /^https:\/\/[^/]+\/(\w[\w.-]*)\/([\w.-]+)\/pull\/\d+/.exec(url) ?? [];
    const hasCommits = [source, head].every((id) => /^[0-9a-f]{40}$/.test(id));
    if (!owner || !name || !hasCommits || !Array.isArray(comments))
      throw invalid(`lacks an address, two commits or comments in entry ${index + 1}`);
    const labels = comments.map((comment) => {
      const { path: file, side, from_line, to_line, note } = comment ?? {};
      const lines = [from_line, to_line ?? from_line];
      if (typeof file !== "string" || typeof note !== "string" || !lines.every(Number.isInteger))
        throw invalid(`has a comment without a path, lines or a note in entry ${index + 1}`);
      // The published data has a range that runs backwards.
      const range = { line_start: Math.min(...lines), line_end: Math.max(...lines) };
      return /** @type {Label} */ ({ file, side: side === "left" ? "old" : "new", ...range, note });
    });
    return { url, owner, name, source, head, labels };
  });
}

/** @param {string} path */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
