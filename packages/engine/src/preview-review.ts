import type { Preview } from "@vetdiff/core";
import { reviewTask } from "@vetdiff/lenses";
import { decodeHunks } from "./change/decode-hunks.js";
import { selectFiles } from "./change/select.js";
import type { ReviewJob } from "./job.js";
import { planBatches } from "./model/plan.js";
import { createPrompter } from "./model/prompter.js";
import { openJob } from "./open-job.js";

/** The first request of each lens for each batch, exactly as `runReview` would send it with nothing cached. Nothing is sent. */
export async function previewReview(given: ReviewJob): Promise<Preview> {
  const job = await openJob({ ...given, change: await decodeHunks(given.change) });
  const { reader, redactor, events } = job;
  const { files, excluded, notices: leftOut } = await selectFiles(job);
  function withNotices(found: readonly string[]) {
    events.announce(found);
    return redactor.known([...new Set([...(job.notices ?? []), ...found, ...events.listenerErrors])]);
  }
  if (files.length === 0 || job.lenses.length === 0) {
    const whyNoFiles = excluded.length > 0 ? "every changed file is excluded" : "the change is empty";
    const hint = job.change.hint ?? (files.length > 0 ? "only the local checks would run" : whyNoFiles);
    return { requests: [], notices: withNotices(leftOut), hint: redactor.known(hint) };
  }
  const redacted = await reader.redact(files, excluded);
  const prompter = await createPrompter(job, redacted);
  const batches = await planBatches(job, prompter, redacted);
  const requests = job.lenses.flatMap((lens) =>
    batches.map(async (batch) => ({
      lens: lens.id,
      messages: await prompter.messages(batch, reviewTask(lens), await prompter.extrasFor(batch)),
    })),
  );
  return { requests: await Promise.all(requests), notices: withNotices([...leftOut, ...prompter.notices]) };
}
