import { setMaxListeners } from "node:events";
import type { Review, ReviewEvent, Usage } from "@vetdiff/core";
import { blankReview } from "./blank-review.js";
import { type ChangeReader, createChangeReader } from "./change/reader.js";
import { createRedactor, type Redactor } from "./change/redactor.js";
import { CoverageLedger } from "./coverage.js";
import type { ReviewJob } from "./job.js";

/** What the stages of one review share. Nothing outlives it. */
export interface Session {
  /** The review before anything is found. It has its id and time from the start. */
  blank: Review;
  job: ReviewJob;
  signal: AbortSignal;
  redactor: Redactor;
  reader: ChangeReader;
  coverage: CoverageLedger;
  usage: Usage;
  notices: Set<string>;
  notice(message: string): void;
  emit(event: ReviewEvent): void;
}

export async function openSession(given: ReviewJob): Promise<Session> {
  const redactor = createRedactor(given.scanSecrets, given.knownSecrets ?? []);
  const { files, label, branch } = given.change;
  // Names are scanned once here. What is found in them is then redacted wherever it is shown.
  await redactor.scan([label, branch, ...files.flatMap((file) => [file.path, file.oldPath])].join("\n"), "");
  const job = { ...given, objective: given.objective && (await redactor.scan(given.objective, "")) };
  // A signal of its own, since many requests listen at once and the caller's would warn of a leak.
  const signal = AbortSignal.any(job.signal ? [job.signal] : []);
  setMaxListeners(0, signal);
  const notices = new Set(job.notices);
  const emit = (event: ReviewEvent): void => {
    try {
      job.onEvent?.(redactor.known(event));
    } catch (error) {
      // A fault in a progress display must not cost a review that is being paid for.
      notices.add(`The onEvent listener threw: ${error}`);
    }
  };
  return {
    blank: blankReview(given.change),
    job,
    signal,
    redactor,
    reader: createChangeReader(job.change, redactor),
    coverage: new CoverageLedger(),
    usage: { requests: 0, input_tokens: 0, output_tokens: 0, cached_files: 0 },
    notices,
    notice(message) {
      if (notices.has(message)) return;
      notices.add(message);
      emit({ type: "notice", message });
    },
    emit,
  };
}
