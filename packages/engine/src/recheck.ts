import {
  type FileDiff,
  type Model,
  type NumberedLine,
  numberAll,
  numberLines,
  type Report,
  throwIfAborted,
  toVetdiffError,
  type Usage,
} from "@vetdiff/core";
import { promptPath, refutationTask, unescapeTags } from "@vetdiff/lenses";
import { fieldsOf } from "@vetdiff/utils";
import { decodeHunks } from "./change/decode-hunks.js";
import { selectFiles } from "./change/select.js";
import type { ReviewJob } from "./job.js";
import { textOf } from "./model/answer.js";
import { createClient } from "./model/client.js";
import { converse, cutOff } from "./model/conversation.js";
import { jsonValuesIn } from "./model/json-in-text.js";
import { createPrompter } from "./model/prompter.js";
import { withHeartbeat } from "./progress.js";
import { openSession, type Session } from "./session.js";

/** An issue from before the change. On the new side, its line is where its code stands after the change. */
export type Claim = Pick<Report, "file" | "side" | "line_start" | "severity" | "title" | "rationale">;

export interface Recheck {
  /** For each claim, the added line of its file that fixes it. Null where it stands. */
  proofs: (number | null)[];
  /** With what had been spent before. */
  usage: Usage;
  notice?: string;
}

const SURROUNDINGS = { lines: 30, bytes: 4096 };
const MAX_DIFF_LINES = 150;
const EARLIER =
  "These issues were reported before this diff was written. Call one refuted only if lines that the diff adds to its file now fix it wholly, and quote those lines.";

/** Asks once whether a change fixes earlier issues. `spent` counts against the job's budget. A failure fixes none. */
export async function runRecheck(
  job: ReviewJob,
  model: Model,
  claims: readonly Claim[],
  spent: Usage,
): Promise<Recheck> {
  const session = await openSession({ ...job, change: await decodeHunks(job.change) });
  const usage = Object.assign(session.usage, spent);
  try {
    const { files, excluded } = await selectFiles(session);
    const redacted = await session.reader.redact(files, excluded);
    const verdicts = await askAbout(session, model, claims, redacted);
    const proofs = claims.map(async (claim, index) => {
      const own = verdicts.filter(({ issue }) => Number(issue) === index + 1);
      const file = redacted.find(({ path }) => path === claim.file);
      const isFixed = file && own.length > 0 && own.every(({ refuted }) => refuted === true);
      return isFixed ? addedCodeIn(session, file, textOf(own[0]?.quote)) : null;
    });
    return { proofs: await Promise.all(proofs), usage };
  } catch (cause) {
    throwIfAborted(session.signal);
    const notice = `The model could not be asked whether earlier issues are fixed, so they stay open. ${toVetdiffError(cause).message}`;
    return { proofs: claims.map(() => null), usage, notice: session.redactor.known(notice) };
  }
}

async function askAbout(
  session: Session,
  model: Model,
  claims: readonly Claim[],
  files: readonly FileDiff[],
): Promise<Record<string, unknown>[]> {
  const prompter = await createPrompter(session);
  const batch = files.flatMap((file) => {
    const lines = claims.flatMap((claim) => (claim.file === file.path ? [claim.line_start ?? 1] : []));
    return lines.length > 0 ? [{ file, ...hunksNear(file, lines) }] : [];
  });
  const around = claims.map(async ({ file: path, line_start }) => {
    const [from, to] = [-1, 1].map((way) => Math.max(1, (line_start ?? 1) + way * SURROUNDINGS.lines));
    const text = await prompter.code?.readFile({ path, side: "new", from, to }, SURROUNDINGS.bytes);
    return text ?? `${promptPath(path)} cannot be read.`;
  });
  const codeContext = [...new Set(await Promise.all(around))].join("\n\n");
  const task = refutationTask(claims.map((claim) => ({ ...claim, quote: "" })));
  const messages = await prompter.messages(
    batch,
    { ...task, request: `${task.request}\n\n${EARLIER}` },
    { codeContext, projectContext: false, tools: false },
  );

  let verdicts: unknown;
  const conversation = {
    session,
    ask: createClient(session, model),
    lens: "recheck",
    code: null,
    toolUses: [],
  };
  const cut = await withHeartbeat(session, 1, () =>
    converse(conversation, messages, task.answer, (text) => {
      verdicts = jsonValuesIn(text)
        .map((value) => fieldsOf(value).verdicts)
        .findLast(Array.isArray);
      // An answer that cannot be read is a no, and not worth a second request.
      return undefined;
    }),
  );
  if (cut !== null) throw cutOff();
  return Array.isArray(verdicts) ? verdicts.map(fieldsOf) : [];
}

/** The file's diff, or of a long one the lines nearest to the issues. */
function hunksNear(
  file: FileDiff,
  centres: readonly number[],
): { hunks: NumberedLine[][]; partial: boolean } {
  const hunks = file.hunks.map(numberLines);
  const all = hunks.flat();
  const distance = (line: NumberedLine) =>
    Math.min(...centres.map((centre) => Math.abs((line.new ?? line.old ?? 0) - centre)));
  const kept = new Set(all.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_DIFF_LINES));
  const near = hunks.map((lines) =>
    lines.filter((line) => kept.has(line)).map((line) => ({ ...line, text: line.text.slice(0, 500) })),
  );
  return { hunks: near.filter((lines) => lines.length > 0), partial: kept.size < all.length };
}

/** The first quoted line with which the change adds code: no comment, lone bracket or new indentation. */
async function addedCodeIn({ job, reader }: Session, file: FileDiff, quote: string): Promise<number | null> {
  const bare = (text = "") => text.replace(/\s+/g, "");
  const codeOf = async (side: "old" | "new") =>
    (await job.syntax.read(file.path, (await reader.text(file, side)) ?? "")).code;
  const [before, after] = await Promise.all([codeOf("old"), codeOf("new")]);
  const quoted = new Set(unescapeTags(quote).split("\n").map(bare));
  let replaced: string[] = [];
  for (const line of numberAll(file)) {
    if (line.kind === "context") replaced = [];
    else if (line.kind === "removed") replaced.push(bare(before[(line.old ?? 0) - 1]));
    else {
      const code = bare(after[(line.new ?? 0) - 1]);
      if (quoted.has(bare(line.text)) && /\p{L}/u.test(code) && !replaced.includes(code)) return line.new;
    }
  }
  return null;
}
