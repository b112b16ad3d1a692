import type { FileExcerpts } from "@vetdiff/context-builder";
import { type FileDiff, type Lens, numberLines } from "@vetdiff/core";
import { buildMessages, renderPart, reviewTask } from "@vetdiff/lenses";
import { groupBy, hashOf, memoize } from "@vetdiff/utils";
import type { ReviewJob } from "../job.js";
import type { Batch } from "../model/pack.js";
import type { Prompter } from "../model/prompter.js";
import { groupLinkedDiffs } from "./linked-diffs.js";

/** The parts of a job that decide whether a cached answer applies. */
export type CacheJob = Pick<ReviewJob, "change" | "limits" | "model" | "cache" | "narrowed" | "objective">;

/** What a review with an empty cache would show the model, file by file, as hashes that ignore line numbers. */
export interface PromptHashes {
  files: FileDiff[];
  /** A hash of the model, its instructions, the file's diff and the diffs that are linked to it. */
  keyOf(lens: Lens, file: FileDiff): Promise<string>;
  /** The files that share a request with it. */
  sentWith(file: FileDiff): FileDiff[];
  /** The code context of the file. */
  excerptsOf(file: FileDiff): Promise<FileExcerpts>;
  /** A hash of every diff of the change, and of all the code context in the file's requests. */
  surroundingsOf(file: FileDiff): Promise<string>;
}

// They differ between a turn, its commit and its push, which have to share their answers.
const WITHOUT_HINTS = {
  objective: null,
  intent: undefined,
  branch: null,
  commitMessages: [],
  changedFiles: [],
};

export function createPromptHashes(
  job: CacheJob,
  prompter: Prompter,
  batches: readonly Batch[],
): PromptHashes {
  const { change, limits } = job;
  const partsOf = groupBy(
    batches.flatMap((batch) => batch.map((part) => ({ part, batch }))),
    ({ part }) => part.file,
  );
  const files = [...partsOf.keys()];
  const batchesOf = (file: FileDiff) => [...new Set(partsOf.get(file)?.map(({ batch }) => batch))];

  const hashOfPrompt = memoize((lens: Lens) => {
    const noFiles = { parts: [], instructions: [], codeContext: "", tools: prompter.code !== null };
    const messages = buildMessages({ ...prompter.briefing, ...WITHOUT_HINTS }, noFiles, reviewTask(lens));
    const settings = [job.cache?.parameters, limits.effort, limits.maxCodeContextBytes, lens.category];
    return hashOf(job.model?.id, settings, messages);
  });
  const hashOfDiff = memoize((file: FileDiff) => {
    const whole = renderPart({ file, hunks: file.hunks.map(numberLines), partial: false });
    return hashOf(whole.replace(/(?<=\n)\d+/g, ""), partsOf.get(file)?.length);
  });
  const hashOfChange = memoize<void, string>(() => {
    // With --files the other diffs are unknown, so the trees' ids are hashed instead.
    const rest = job.narrowed
      ? [change.trees?.old.id, change.trees?.new.id]
      : change.files.map(({ path }) => path);
    return hashOf(files.map(hashOfDiff), rest);
  });
  const groupsIn = memoize((batch: Batch) => groupLinkedDiffs([...new Set(batch.map(({ file }) => file))]));
  const linkedTo = (file: FileDiff) => batchesOf(file).flatMap((batch) => groupsIn(batch).get(file) ?? []);
  const hashOfContext = memoize(async (batch: Batch) => {
    const { excerpts } = await prompter.contextOf(batch);
    return hashOf([...excerpts.values()].map(({ shown }) => shown));
  });

  return {
    files,
    keyOf: async (lens, file) =>
      hashOf(
        hashOfPrompt(lens),
        file.path,
        linkedTo(file).map(hashOfDiff),
        await prompter.instructionsFor(file.path),
      ),
    sentWith: (file) => batchesOf(file).flatMap((batch) => batch.map((part) => part.file)),
    async excerptsOf(file) {
      const contexts = await Promise.all(batchesOf(file).map(prompter.contextOf));
      const own = contexts.flatMap(({ excerpts }) => excerpts.get(file.path) ?? []);
      return { found: own.flatMap(({ found }) => found), shown: own.flatMap(({ shown }) => shown) };
    },
    surroundingsOf: async (file) =>
      hashOf(hashOfChange(), await Promise.all(batchesOf(file).map(hashOfContext))),
  };
}
