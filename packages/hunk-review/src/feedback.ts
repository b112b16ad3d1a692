import { type Feedback, makeVisible, type Rejection } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import { readEntry } from "./journal/entry.js";
import { withTurnLock } from "./lock.js";
import { describeHunks, statusOf } from "./pending/describe.js";
import type { Choice } from "./pending/select.js";
import type { TurnPorts } from "./ports.js";

const OPENING =
  "I reviewed your changes and rejected the ones below. They are already undone on disk, so read these files again before you edit them. Do not make the same changes again, and follow my reasons where I give them.";
const WHOLE_FILE = {
  added: "you added this file; it is removed",
  deleted: "you deleted this file; it is back",
  modified: "your change to this file is undone",
};
const MAX_LISTED = 100;
const MAX_QUOTED_LINES = 20;

/** What was rejected since the agent last worked, and why. An undone reject does not count. */
export function readFeedback(ports: TurnPorts): Promise<Feedback> {
  return withTurnLock(ports, async ({ store, state }) => {
    const current =
      state?.journal.slice(0, state.cursor).filter(({ number }) => number >= state.feedbackFrom) ?? [];
    const groups: Rejection[][] = [];
    for (const { number } of current) groups.push((await readEntry(store, number)).rejections ?? []);
    const sections = groups.filter((group) => group.length > 0).map(describeGroup);
    const prompt = sections.length > 0 ? makeVisible([OPENING, ...sections].join("\n\n")) : "";
    return { prompt, rejections: groups.flat() };
  });
}

/** What the journal keeps of a reject, to tell the agent. */
export async function describeRejections(
  ports: TurnPorts,
  taken: readonly Choice[],
  given: string | undefined,
): Promise<Rejection[]> {
  const reason = given?.trim() ? await ports.redact(given.trim(), "") : null;
  const ids = new Set(taken.map(({ hunk }) => hunk.id));
  const rejections: Rejection[] = [];
  for (const file of new Set(taken.map((choice) => choice.file))) {
    // Redacted now, so that an agent's prompt hook can pass it on without loading the scanner.
    const path = await ports.redact(file.path, "");
    const whole = { path, status: statusOf(file), line: null, lines: [], reason };
    if (rejections.length >= MAX_LISTED || !file.old || !file.new) {
      rejections.push(whole);
      continue;
    }
    let shift = 0;
    for (const hunk of await describeHunks(ports, file, MAX_QUOTED_LINES)) {
      if (!ids.has(hunk.id)) continue;
      const lines =
        hunk.omitted_lines > 0 ? [...hunk.lines, `… ${plural(hunk.omitted_lines, "more line")}`] : hunk.lines;
      const line = Math.max(1, hunk.new_start + shift + (hunk.new_lines === 0 ? 1 : 0));
      rejections.push(
        hunk.kind === "file" ? whole : { ...whole, line, lines: lines.map((text) => text.slice(0, 500)) },
      );
      shift += hunk.old_lines - hunk.new_lines;
    }
  }
  return rejections;
}

/** One reject, whose hunks share a reason. */
function describeGroup(group: readonly Rejection[], index: number): string {
  const items = group.slice(0, MAX_LISTED).map(({ path, status, line, lines }) => {
    // A name with a newline could pass for a line of the person's own.
    const name = path.replaceAll("\r", "<U+000D>").replaceAll("\n", "<U+000A>");
    if (line === null) return `${name}: ${WHOLE_FILE[status]}.`;
    const longest = Math.max(2, ...lines.flatMap((text) => text.match(/`+/g) ?? []).map((run) => run.length));
    const fence = "`".repeat(longest + 1);
    return [`${name}, line ${line}:`, `${fence}diff`, ...lines, fence].join("\n");
  });
  if (group.length > items.length) items.push(`And ${group.length - items.length} more.`);
  return [`## Rejection ${index + 1}`, `Reason: ${group[0]?.reason ?? "none given"}`, ...items].join("\n\n");
}
