import type { FileDiff, Lens, ReviewCache } from "@vetdiff/core";
import { throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { memoize } from "@vetdiff/utils";
import type { Finding } from "../model/answer.js";
import type { Batch } from "../model/pack.js";
import type { Prompter } from "../model/prompter.js";
import type { BatchResult } from "../model/review-batch.js";
import type { Session } from "../session.js";
import { addResult, blankEntry, type Entry, type Placed } from "./entry.js";
import { createFormat1Reader } from "./format-1.js";
import { createValidator } from "./validity.js";
import { createViews } from "./views.js";

/** What lenses have said of the change's files before. */
export interface Memory {
  recall(lens: Lens): Promise<Map<FileDiff, Recalled>>;
  /** Takes each request's result, and stores a file once every part of it has been read. */
  recorder(lens: Lens): (batch: Batch, result: BatchResult, placed: Placed[]) => Promise<void>;
}

export interface Recalled {
  /** With their line numbers as they are now. */
  findings: Finding[];
  /** Empty unless it is about this very change. */
  summary: string;
}

// Under one key: other objectives, and the code context of other branches.
const MAX_ENTRIES_A_KEY = 8;

/** `batches` are the requests of a review with an empty cache. */
export function createMemory(
  session: Session,
  prompter: Prompter,
  batches: readonly Batch[],
  store: ReviewCache,
): Memory {
  const { job, redactor } = session;
  const views = createViews(session, prompter, batches);
  const validator = createValidator(session, prompter, views);
  const read = async <T>(key: string) => ((await store.get(key).catch(() => null)) as T[] | null) ?? [];
  const readFormat1 = createFormat1Reader(session, prompter, views, read);

  async function recall(lens: Lens): Promise<Map<FileDiff, Recalled>> {
    const recalled = new Map<FileDiff, Recalled>();
    const lookUps = views.files.map(async (file) => {
      const stored = await read<Entry>(await views.keyOf(lens, file));
      const entries = stored.length > 0 ? stored : await readFormat1(lens, file);
      return { file, entries, valid: await validator.find(lens, file, entries) };
    });
    const results = await Promise.all(lookUps);
    const withWholeRequest = results.filter(
      ({ entries, valid }) => !valid && validator.wasOverturned(entries),
    );
    const resent = new Set(withWholeRequest.flatMap(({ file }) => views.neighboursOf(file)));
    for (const { file, valid } of results) {
      if (!valid || resent.has(file)) continue;
      const findings = valid.findings.map(({ relatedCode: _, ...finding }) => finding);
      const isSameChange = valid.surroundings === (await views.surroundingsOf(file));
      recalled.set(file, { findings, summary: isSameChange ? valid.summary : "" });
    }
    return recalled;
  }

  async function remember(lens: Lens, file: FileDiff, entry: Entry): Promise<void> {
    try {
      const key = await views.keyOf(lens, file);
      const findings = await validator.withRelatedCode(entry.findings);
      const others = (await read<Entry>(key)).filter(
        ({ objective, surroundings }) => objective !== entry.objective || surroundings !== entry.surroundings,
      );
      await store.set(key, [redactor.known({ ...entry, findings }), ...others].slice(0, MAX_ENTRIES_A_KEY));
    } catch (cause) {
      throwIfAborted(session.signal);
      session.notice(
        `The cache could not be written, so the next review will ask again. ${toVetdiffError(cause).message}`,
      );
    }
  }

  return {
    recall: async (lens) => (job.cache?.refresh ? new Map() : recall(lens)),
    recorder(lens) {
      const entryOf = memoize((file: FileDiff) => blankEntry(views, file, job.objective ?? null));
      const progressOf = memoize((_file: FileDiff) => ({ partsLeft: 0, isSpoiled: false }));
      for (const { file } of batches.flat()) progressOf(file).partsLeft++;
      return async (batch, result, placed) => {
        const failed = new Set(result.failures.flatMap((failure) => failure.batch.map(({ file }) => file)));
        const entries = new Map<FileDiff, Entry>();
        for (const { file } of batch) entries.set(file, await entryOf(file));
        await addResult(views, entries, result, placed);
        for (const { file } of batch) {
          const progress = progressOf(file);
          progress.isSpoiled ||= failed.has(file) || !result.cacheable;
          if (--progress.partsLeft === 0 && !progress.isSpoiled)
            await remember(lens, file, await entryOf(file));
        }
      };
    },
  };
}
