import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isVetdiffError, review, VetdiffError } from "@vetdiff/sdk";
import { borrowClone } from "./quality-clones.mjs";
import { readPulls } from "./quality-data.mjs";
import { matchIssues } from "./quality-match.mjs";
import { formatTotals, totalsOf } from "./quality-score.mjs";

/**
 * @typedef {Awaited<ReturnType<typeof scorePull>>} Scored
 * @typedef {object} Host
 * @property {Record<string, string | undefined>} env
 * @property {AbortSignal} [signal]
 * @property {(text: string) => void} print Takes the result.
 * @property {(text: string) => void} note Takes progress and errors.
 */

const USAGE = `Usage: npm run bench:quality -- --data <AACR-Bench's dataset> --clones <folder>
         [--effort low|medium|high] [--lens <id>]... [--limit <n>] [--max-tokens <n>] [--json]`;

/**
 * Returns the exit code: 0 when every review finished, and otherwise 2.
 * @param {string[]} args
 * @param {Host} host
 */
export async function runQuality(args, host) {
  const scratch = mkdtempSync(join(tmpdir(), "vetdiff-quality-"));
  try {
    const options = readOptions(args);
    if (!options) host.print(USAGE);
    return options ? await run(options, scratch, host) : 0;
  } catch (error) {
    if (!isVetdiffError(error)) throw error;
    host.note(`${error.message}\n${error.hint}`);
    return 2;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * @param {NonNullable<ReturnType<typeof readOptions>>} options
 * @param {string} scratch
 * @param {Host} host
 */
async function run({ data, clones, limit, json, settings }, scratch, { signal, print, note, ...host }) {
  // Left by a git hook or alias, these would turn every command on another repository.
  const elsewhere = /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$/;
  const env = Object.fromEntries(Object.entries(host.env).filter(([name]) => !elsewhere.test(name)));
  const reviews = [];
  const skipped = [];
  for (const pull of readPulls(data)) {
    if (reviews.length === limit || signal?.aborted) break;
    const found = borrowClone(pull, { clones, scratch, env });
    if ("skipped" in found) {
      skipped.push({ url: pull.url, reason: found.skipped });
      note(`${pull.url}: skipped, ${found.skipped}`);
      continue;
    }
    try {
      const scored = await scorePull(pull, found.base, { cwd: found.cwd, env, settings, signal });
      reviews.push(scored);
      const fault = scored.incomplete === null ? "" : `. Incomplete: ${scored.incomplete}`;
      note(`${pull.url}: ${scored.matches.length} of ${pull.labels.length} labels found${fault}`);
    } catch (error) {
      // After Ctrl-C, the reviews that were paid for are still scored.
      if (!signal?.aborted) throw error;
    }
  }
  if (reviews.length === 0 && !signal?.aborted) {
    throw new VetdiffError("FILE_NOT_FOUND", `No pull request of the data was found in ${clones}.`, {
      hint: "Clone with --mirror into <folder>/<owner>/<name>.git: a plain clone lacks pull requests' commits.",
    });
  }
  const totals = totalsOf(reviews, skipped.length);
  print(json ? JSON.stringify({ settings, totals, reviews, skipped }, null, 2) : formatTotals(totals));
  return totals.incomplete > 0 || signal?.aborted ? 2 : 0;
}

/**
 * @param {import("./quality-data.mjs").Pull} pull
 * @param {string} base
 * @param {import("@vetdiff/sdk").ReviewOptions} options
 */
async function scorePull({ url, head, labels }, base, options) {
  const change = /** @type {const} */ ({ kind: "range", old: base, new: head });
  const result = await review({ ...options, change, requireModel: true, store: false }).catch((error) => {
    // A fault in the settings would fail every review alike.
    if (options.signal?.aborted || /MODEL|API_KEY|AGENT|LENS|PROFILE|^INVALID_/.test(error.code)) throw error;
    const usage = { requests: 0, input_tokens: 0, output_tokens: 0, cached_files: 0 };
    return {
      model: null,
      issues: [],
      usage,
      coverage: [{ status: "failed", reason: String(error.message) }],
    };
  });
  const { model, issues, usage, coverage } = result;
  // Not the verdict, in which a blocking issue hides an unfinished review.
  const failed = coverage.find(({ status }) => status === "failed");
  const incomplete = failed ? (failed.reason ?? "A file was not read.") : null;
  return { url, base, head, model, incomplete, usage, issues, labels, ...matchIssues(issues, labels) };
}

/**
 * Null asks for the usage.
 * @param {string[]} args
 */
function readOptions(args) {
  const { data, clones, limit, effort, lens, json, help, "max-tokens": maxTokens } = parse(args);
  if (help) return null;
  if (!data || !clones) throw misuse("Both --data and --clones are needed.");
  if (!existsSync(clones)) throw misuse(`The folder ${clones} does not exist.`);
  if (limit !== undefined && !/^[1-9]\d*$/.test(limit)) throw misuse("--limit takes a whole number above 0.");
  const lenses = lens?.flatMap((ids) => ids.split(","));
  const settings = /** @type {import("@vetdiff/sdk").Settings} */ ({
    ...(effort && { effort }),
    lenses,
    maxTokens,
    cache: false,
  });
  return { data, clones: resolve(clones), limit: Number(limit ?? Infinity), json, settings };
}

/** @param {string[]} args */
function parse(args) {
  const text = /** @type {const} */ ({ type: "string" });
  const flag = /** @type {const} */ ({ type: "boolean" });
  const lens = /** @type {const} */ ({ type: "string", multiple: true });
  const texts = { data: text, clones: text, effort: text, limit: text, "max-tokens": text };
  try {
    return parseArgs({ args, options: { ...texts, lens, json: flag, help: flag } }).values;
  } catch (error) {
    throw misuse(/** @type {Error} */ (error).message);
  }
}

/** @param {string} message */
function misuse(message) {
  return new VetdiffError("INVALID_ARGUMENT", message, { hint: USAGE });
}
