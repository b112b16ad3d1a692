import type { FileDiff, Lens } from "@vetdiff/core";
import { hashOf, memoize, withoutCr } from "@vetdiff/core/internal";
import type { Prompter } from "../model/prompter.js";
import type { Session } from "../session.js";
import { headsOfRuns } from "./places.js";

// Raise this when the prompts change so much that old answers should not stand for new ones.
const PROMPTS = 1;

export interface Keys {
  of(lens: Lens, file: FileDiff): Promise<string>;
  /** The same only while no hunk of the whole change differs. */
  wholeChange: string;
}

export function createKeys(
  { job, reader }: Session,
  { briefing, instructionsFor }: Prompter,
  model: string,
): Keys {
  const { change, limits } = job;
  const rules = [briefing.systemPrompt, briefing.userContext, briefing.projectContext];
  const shared = hashOf(
    PROMPTS,
    model,
    job.cache?.parameters,
    limits.effort,
    limits.maxCodeContextBytes,
    change.trees !== null,
    rules,
  );
  const ofLens = memoize(({ id, prompt, category }: Lens) => hashOf(shared, id, prompt, category));
  const ofContent = memoize((file: FileDiff) => hashOf(contentOf(file)));
  const ofFile = memoize(async (file: FileDiff) =>
    hashOf(ofContent(file), await headsOfRuns(reader, file), await instructionsFor(file.path)),
  );
  // With --files the other hunks are unknown, so the trees stand for them.
  const everything =
    job.narrowed && change.trees ? [change.trees.old.id, change.trees.new.id] : change.files.map(ofContent);
  return {
    of: async (lens, file) => hashOf(ofLens(lens), await ofFile(file)),
    wholeChange: hashOf(everything),
  };
}

/**
 * A file's changed lines, without numbers or CRs. One line on either side fixes their place: a rebase that
 * touched such a line would have been a conflict.
 */
function contentOf({ path, oldPath, status, oldMode, newMode, binary, newBlob, hunks }: FileDiff): unknown[] {
  const lines: string[] = [];
  for (const { lines: all } of hunks) {
    const isChanged = (at: number) => (all[at]?.kind ?? "context") !== "context";
    all.forEach(({ kind, text, noNewline }, at) => {
      if (isChanged(at - 1) || isChanged(at) || isChanged(at + 1))
        lines.push(`${kind[0]}${noNewline ? "\\" : " "}${withoutCr(text)}`);
    });
  }
  return [
    path,
    oldPath,
    status,
    oldMode === newMode ? oldMode?.slice(0, 2) : [oldMode, newMode],
    binary && newBlob,
    lines,
  ];
}
