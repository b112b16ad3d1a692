import {
  type FileDiff,
  hasRawBytes,
  type Issue,
  makeVisible,
  type NumberedLine,
  numberLines,
  parseDiff,
} from "@vetdiff/core";
import { codeBlock, codeSpan, inertLine } from "@vetdiff/reporters";
import { splitLines } from "@vetdiff/utils";
import type { Forge, InlineComment } from "../forge.js";
import { defused, hasCommand, prose } from "./inert.js";
import { type Tracked, withoutMarker, writeTracked } from "./markers.js";

const MAX_PROSE = 3000;
const MAX_PATCH = 8000;
const NOTE = /^> \*\*(?:Fixed|Raised again)\b.*\n+/;

/** The comment for an issue, or null when its lines are not in the pull request's whole diff. */
export function inlineComment(
  issue: Issue,
  tracked: Tracked,
  files: readonly FileDiff[],
  forge: Forge,
): InlineComment | null {
  const file = files.find(({ path }) => path === issue.file);
  const lines = file && diffLinesOf(issue, file);
  const [first, last] = [lines?.[0], lines?.at(-1)].map(
    (line) => line && { old: line.old, new: line.new, length: line.text.replace(/\r$/, "").length },
  );
  if (!file || !lines || !first || !last) return null;
  const fence = forge.suggestionFence({ first, last });
  const replacement = fence === null ? null : replacementFor(issue, lines);
  const words = [
    `**${issue.severity}: ${inertLine(issue.title.slice(0, 300))}**`,
    prose(issue.rationale, MAX_PROSE),
    issue.recommendation &&
      `**Fix:**${issue.recommendation.startsWith("```") ? "\n\n" : " "}${prose(issue.recommendation, MAX_PROSE)}`,
    replacement === null && patchBlock(issue),
  ];
  const blocks = [
    writeTracked(tracked),
    defused(words.filter(Boolean).join("\n\n")),
    replacement &&
      codeBlock(replacement, fence ?? "").replace(/\n\n(`+)$/, replacement.length > 0 ? "$&" : "\n$1"),
    `vetdiff · ${inertLine(issue.sources.join(", "))} · ${codeSpan(tracked.id.slice(0, 8))}`,
  ];
  const body = blocks.filter(Boolean).join("\n\n");
  return { path: file.path, oldPath: file.oldPath, side: issue.side, first, last, body };
}

/** A thread's first comment, once its issue is fixed or has come back. */
export function revisedBody(body: string, tracked: Tracked, head: string): string {
  const at = codeSpan(head.slice(0, 7));
  const note = tracked.fixed
    ? `> **Fixed** in ${at}.`
    : `> **Raised again** at ${at}, as ${tracked.severity}.`;
  return [writeTracked(tracked), note, withoutMarker(body).replace(NOTE, "")].join("\n\n");
}

export function patchBlock({ suggested_patch: patch }: Issue): string {
  if (!patch || patch.length > MAX_PATCH) return "";
  return codeBlock(splitLines(makeVisible(patch.slice(patch.indexOf("\n@@") + 1))), "diff");
}

/** The issue's lines within one hunk. Those of the old side are found by their text, since an incremental review numbers them differently. */
function diffLinesOf(
  { side, line_start, line_end, quote }: Issue,
  file: FileDiff,
): NumberedLine[] | undefined {
  if (line_start === null || file.transcoded) return undefined;
  const hunks = file.hunks.map((hunk) => numberLines(hunk).filter((line) => line[side] !== null));
  let start = line_start;
  if (side === "old") {
    const text = quote.split("\n")[0]?.trim();
    const isQuoted = (line: NumberedLine) =>
      line.text.trim() === text || (text?.includes("[REDACTED:") && line.old === line_start);
    const distance = (line: NumberedLine) => Math.abs((line.old ?? 0) - line_start);
    const quoted = hunks.flat().filter((line) => line.kind === "removed" && isQuoted(line));
    start = quoted.sort((a, b) => distance(a) - distance(b))[0]?.old ?? -Infinity;
  }
  const end = start + (line_end ?? line_start) - line_start;
  return hunks
    .map((lines) => lines.filter((line) => (line[side] ?? 0) >= start && (line[side] ?? 0) <= end))
    .find((lines) => lines.length > 0);
}

/** New text for exactly these lines. Null when the patch reaches beyond them, or cannot be posted byte for byte. */
function replacementFor(
  { suggested_patch: patch, side }: Issue,
  lines: readonly NumberedLine[],
): string[] | null {
  const [hunk, other] =
    (patch && patch.length <= MAX_PATCH && side === "new" && parseDiff(patch)[0]?.hunks) || [];
  // A forge commits a suggestion as UTF-8, which would spoil a line in another encoding.
  if (!hunk || other || lines.some(({ text }) => hasRawBytes(text))) return null;
  const removed = numberLines(hunk).filter(({ kind }) => kind === "removed");
  if (removed.length !== lines.length || removed[0]?.old !== lines[0]?.new) return null;
  const added = hunk.lines.filter(({ kind }) => kind === "added").map(({ text }) => text.replace(/\r$/, ""));
  const text = added.join("\n");
  return makeVisible(text) === text && !hasCommand(text) && !text.includes("VETDIFF_") ? added : null;
}
