import {
  type Drilldown,
  decodeSource,
  type FileDiff,
  type Issue,
  type Model,
  type NumberedLine,
  numberLines,
  type Tree,
  throwIfAborted,
} from "@vetdiff/core";
import { drilldownTask } from "@vetdiff/lenses";
import { fieldsOf } from "@vetdiff/utils";
import { MAX_WHOLE_FILE_BYTES } from "./change/reader.js";
import type { ReviewJob } from "./job.js";
import { textOf } from "./model/answer.js";
import { createClient } from "./model/client.js";
import { converse, cutOff } from "./model/conversation.js";
import { jsonValuesIn } from "./model/json-in-text.js";
import { createPrompter } from "./model/prompter.js";
import { withHeartbeat } from "./progress.js";
import { openSession, type Session } from "./session.js";

const PARTS = ["root_cause", "impact", "fix", "test_idea"] as const;
const SURROUNDINGS = { lines: 80, bytes: 16 * 1024 };
const MAX_DIFF_LINES = 400;

/** The paths of the reviewed change, and the trees that may still hold them as they were. */
export interface Originals {
  paths: readonly string[];
  trees: readonly Tree[];
}

/** Has the model explain one issue. The job's files are those of the saved review, and so already redacted. */
export async function runDrilldown(
  job: ReviewJob,
  model: Model,
  issue: Issue,
  originals: Originals,
): Promise<Drilldown> {
  const session = await openSession(job);
  await learnSecrets(session, originals);
  const prompter = await createPrompter(session);
  const { code } = prompter;
  const file = job.change.files.find(({ path }) => path === issue.file);
  const batch = file ? [{ file, ...linesNear(file, issue) }] : [];
  const [from, to] = [
    (issue.line_start ?? 1) - SURROUNDINGS.lines,
    (issue.line_end ?? 1) + SURROUNDINGS.lines,
  ];
  const path = issue.side === "old" ? (file?.oldPath ?? issue.file) : issue.file;
  // It is one issue, so the context gets the whole budget however small the diff is.
  const [around, gathered] = await Promise.all([
    code?.readFile({ path, side: issue.side, from: Math.max(1, from), to }, SURROUNDINGS.bytes),
    code?.gather(batch, job.limits.maxCodeContextBytes),
  ]);
  const label = issue.side === "old" ? "(as it was before the change)\n" : "";
  const codeContext = [gathered?.text, around && label + around].filter(Boolean).join("\n\n");
  const tools = code !== null && job.limits.effort !== "low";
  const task = drilldownTask(issue);
  const messages = await prompter.messages(batch, task, { codeContext, projectContext: true, tools });

  let answer: Record<string, unknown> = {};
  const conversation = {
    session,
    ask: createClient(session, model),
    lens: "drilldown",
    code: tools ? code : null,
    toolUses: [],
  };
  const cut = await withHeartbeat(session, 1, () =>
    converse(conversation, messages, task.answer, (text) => {
      answer =
        jsonValuesIn(text)
          .map(fieldsOf)
          .findLast((fields) => PARTS.every((part) => textOf(fields[part]))) ?? {};
      return "fix" in answer ? undefined : `it needs the four strings ${PARTS.join(", ")}`;
    }),
  );
  if (cut !== null) throw cutOff();
  const part = (name: (typeof PARTS)[number]) => session.redactor.scan(textOf(answer[name]), "");
  return {
    root_cause: await part("root_cause"),
    impact: await part("impact"),
    fix: await part("fix"),
    test_idea: await part("test_idea"),
    model: model.id,
    created_at: new Date().toISOString(),
    usage: session.usage,
  };
}

/** The review hid a secret of one file wherever else it stood, but the saved diff no longer says what it was. */
async function learnSecrets({ redactor, signal }: Session, { paths, trees }: Originals): Promise<void> {
  for (const path of paths) {
    throwIfAborted(signal);
    const versions = await Promise.all(trees.map((tree) => tree.read(path).catch(() => null)));
    const texts = versions.map(
      (bytes) => bytes && bytes.length <= MAX_WHOLE_FILE_BYTES && decodeSource(bytes),
    );
    for (const text of new Set(texts)) if (text) await redactor.scan(text, path);
  }
}

/** The file's diff, or of a long one the lines nearest to the issue. */
function linesNear(
  file: FileDiff,
  { side, line_start }: Issue,
): { hunks: NumberedLine[][]; partial: boolean } {
  const hunks = file.hunks.map(numberLines);
  const all = hunks.flat();
  const centre = Math.max(
    0,
    all.findIndex((line) => (line[side] ?? 0) >= (line_start ?? 1)),
  );
  const start = Math.max(0, Math.min(centre - MAX_DIFF_LINES / 2, all.length - MAX_DIFF_LINES));
  const kept = new Set(all.slice(start, start + MAX_DIFF_LINES));
  const clip = (line: NumberedLine) =>
    line.text.length > 500 ? { ...line, text: `${line.text.slice(0, 500)}…` } : line;
  const near = hunks.map((lines) => lines.filter((line) => kept.has(line)).map(clip));
  return { hunks: near.filter((lines) => lines.length > 0), partial: kept.size < all.length };
}
