import type { Reliance } from "@vetdiff/context-builder";
import { type FileDiff, isAtLeast, type Lens, type ReviewCache, type Side } from "@vetdiff/core";
import { memoize, throwIfAborted, toVetdiffError } from "@vetdiff/core/internal";
import type { Draft } from "../issues/build.js";
import type { Finding } from "../model/answer.js";
import type { Batch } from "../model/pack.js";
import type { Prompter } from "../model/prompter.js";
import type { BatchResult } from "../model/review-batch.js";
import { type ToolUse, useTool } from "../model/tools.js";
import type { Session } from "../session.js";
import { createDroppedUses, type DroppedUse } from "./dropped-uses.js";
import { createKeys } from "./keys.js";
import { runStarts } from "./places.js";

/** What lenses have said of files before. */
export interface Memory {
  recall(lens: Lens, files: readonly FileDiff[]): Promise<Map<FileDiff, Recalled>>;
  /** Takes each batch's result, and stores a file once every part of it has been read. */
  recorder(
    lens: Lens,
    batches: readonly Batch[],
  ): (batch: Batch, result: BatchResult, placed: Placed[]) => Promise<void>;
}

export interface Recalled {
  /** With their line numbers as they are now. */
  findings: Finding[];
  /** Empty unless it is about this very change. */
  summary: string;
}

export interface Placed {
  finding: Finding;
  draft: Draft;
}

/** One lens's reading of one file. */
interface Entry {
  objective: string | null;
  wholeChange: string;
  /** It has a finding that may be about any file of its request. */
  needsWholeChange: boolean;
  findings: Finding[];
  starts: Record<Side, number[]>;
  reliances: Reliance[];
  droppedUses: DroppedUse[];
  toolUses: ToolUse[];
  summary: string;
}

// Under one key: other objectives, and the other branches' versions of what it relied on.
const MAX_ENTRIES_A_KEY = 4;

export function createMemory(
  session: Session,
  prompter: Prompter,
  model: string,
  store: ReviewCache,
): Memory {
  const { job, redactor } = session;
  const keys = createKeys(session, prompter, model);
  const droppedUses = createDroppedUses(session);
  const objective = job.objective ?? null;
  const entriesAt = async (key: string) => ((await store.get(key).catch(() => null)) as Entry[] | null) ?? [];
  const { code } = prompter;
  const holds = memoize(async (reliance: string) => (await code?.holds(JSON.parse(reliance))) ?? false);
  const givesTheSame = memoize(async (stored: string) => {
    const use: ToolUse = JSON.parse(stored);
    return code !== null && (await useTool(code, use, use.maxBytes)).use.hash === use.hash;
  });

  // The fix for a blocking issue may have been made in any file.
  const mayBeFixed = ({ findings, needsWholeChange, wholeChange }: Entry) =>
    wholeChange !== keys.wholeChange &&
    (needsWholeChange || findings.some(({ severity }) => isAtLeast(severity, job.limits.failOn)));

  async function stands(entry: Entry): Promise<boolean> {
    if (objective !== null && entry.objective !== objective) return false;
    if (await droppedUses.isBack(entry.droppedUses)) return false;
    const relied = await Promise.all(entry.reliances.map((reliance) => holds(JSON.stringify(reliance))));
    if (relied.includes(false)) return false;
    for (const use of entry.toolUses) if (!(await givesTheSame(JSON.stringify(use)))) return false;
    return true;
  }

  async function recallFile(lens: Lens, file: FileDiff): Promise<[FileDiff, Recalled][]> {
    for (const entry of await entriesAt(await keys.of(lens, file))) {
      if (!(await stands(entry))) continue;
      // Its issues are in doubt, and an older pass must not settle that.
      if (mayBeFixed(entry)) break;
      const findings = entry.findings.map((finding) => renumber(finding, file, entry.starts));
      return [[file, { findings, summary: entry.wholeChange === keys.wholeChange ? entry.summary : "" }]];
    }
    return [];
  }

  async function remember(lens: Lens, file: FileDiff, entry: Entry): Promise<void> {
    try {
      const key = await keys.of(lens, file);
      entry.droppedUses = await droppedUses.of(file);
      const others: Entry[] = [];
      // One that would serve this very review is superseded, or it could hide the new one's issues later.
      for (const other of await entriesAt(key))
        if (other.objective !== objective || !(await stands(other))) others.push(other);
      await store.set(key, [redactor.known(entry), ...others].slice(0, MAX_ENTRIES_A_KEY));
    } catch (cause) {
      throwIfAborted(session.signal);
      session.notice(
        `The cache could not be written, so the next review will ask again. ${toVetdiffError(cause).message}`,
      );
    }
  }

  return {
    recall: async (lens, files) =>
      new Map(
        job.cache?.refresh ? [] : (await Promise.all(files.map((file) => recallFile(lens, file)))).flat(),
      ),
    recorder(lens, batches) {
      const drafts = memoize((file: FileDiff) => ({ parts: 0, spoiled: false, entry: blankEntry(file) }));
      const blankEntry = (file: FileDiff): Entry => ({
        objective,
        wholeChange: keys.wholeChange,
        needsWholeChange: false,
        findings: [],
        starts: runStarts(file),
        reliances: [],
        droppedUses: [],
        toolUses: [],
        summary: "",
      });
      for (const { file } of batches.flat()) drafts(file).parts++;
      return async (batch, result, placed) => {
        const failed = new Set(result.failures.flatMap((failure) => failure.batch.map(({ file }) => file)));
        const entries = new Map(batch.map(({ file }) => [file.path, drafts(file).entry]));
        addResult(entries, result, placed);
        for (const { file } of batch) {
          const draft = drafts(file);
          draft.spoiled ||= failed.has(file) || !result.cacheable;
          if (--draft.parts === 0 && !draft.spoiled) await remember(lens, file, draft.entry);
        }
      };
    },
  };
}

/** Shares out a request's result among the entries of its files, by their paths. */
function addResult(
  entries: ReadonlyMap<string, Entry>,
  result: BatchResult,
  placed: readonly Placed[],
): void {
  for (const [path, reliances] of result.reliances) entries.get(path)?.reliances.push(...reliances);
  for (const entry of entries.values()) {
    entry.toolUses.push(...result.toolUses);
    entry.summary ||= result.summaries.filter(Boolean).join(" ");
  }
  const all = [...entries.values()];
  for (const { finding, draft } of placed) {
    const isUnanchored = "reason" in draft && draft.reason === "unanchored";
    const { file, side, line_start, line_end } = draft;
    const own = entries.get(file);
    // An issue in another file belongs to those whose review was shown that file, or else to any of them.
    const shown = own
      ? [own]
      : isUnanchored
        ? all.slice(0, 1)
        : all.filter(({ reliances }) => reliances.some(({ path }) => path === file));
    for (const entry of shown.length > 0 ? shown : all) {
      entry.findings.push(isUnanchored ? finding : { ...finding, file, side, line_start, line_end });
      entry.needsWholeChange ||= shown.length === 0;
    }
  }
}

/** The line number chooses between equal quotes, so it moves with the nearest run of changed lines. */
function renumber(finding: Finding, file: FileDiff, before: Entry["starts"]): Finding {
  const { line_start, line_end, side } = finding;
  if (finding.file !== file.path || line_start === null) return finding;
  const distances = before[side].map((start) => Math.abs(start - line_start));
  const nearest = distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity));
  const shift = (runStarts(file)[side][nearest] ?? 0) - (before[side][nearest] ?? 0);
  return { ...finding, line_start: line_start + shift, line_end: line_end && line_end + shift };
}
