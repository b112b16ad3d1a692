import type { LineRange } from "@vetdiff/syntax";
import { covers, isDocument, type SourceFile } from "@vetdiff/syntax";
import { groupBy } from "@vetdiff/utils";
import {
  definitionAround,
  functionAround,
  lineNumbersIn,
  textOfRange,
  wholeOf,
  windowIn,
} from "../blocks.js";
import { isCommentLine, signatureOf } from "../excerpts.js";
import type { ChangedFile } from "./model.js";

const SHORT = 1500;
const LONG = 6000;

/** The function or the definition around each changed line, or else the lines near it. */
export function offerEnclosing(subject: ChangedFile): void {
  const { source, touched, shown, snippets } = subject;
  if (!source) return;
  const around = (line: number) => functionAround(source, line) ?? definitionAround(source, line) ?? null;
  for (const [span, lines] of groupBy(touched, around)) {
    const near = (before: number, after: number) => [
      ...new Set(lines.flatMap((line) => windowIn(span ?? wholeOf(source), line, before, after))),
    ];
    if (!span) {
      if (source.root) continue;
      const value = isDocument(source.path) ? 0.15 : 0.5;
      for (const range of rangesOf(near(12, 8)))
        snippets.push({ source, lines: lineNumbersIn(range), note: ["near the change", ""], value });
      continue;
    }
    // A class changes with any of its methods, which have nothing to do with a line between them.
    const isClass = "kind" in span && span.kind === "class";
    const share = (isClass ? 0.4 : 1) * (lines.every((line) => isCommentOnly(subject, line)) ? 0.3 : 1);
    const offer = (chosen: number[], value: number) =>
      snippets.push({ source, lines: chosen, note: noteFor(source, span), value: value * share });
    const unseen = lineNumbersIn(span).filter((line) => !shown.has(line));
    if (unseen.length === 0) continue;
    const size = unseen.reduce((sum, line) => sum + (source.lines[line - 1]?.length ?? 0), 0);
    const signature = signatureOf(source, span);
    if (size <= SHORT) offer(lineNumbersIn(span), 1.5);
    else {
      offer([...signature, ...near(8, 5)], 1.5);
      if (!isClass) offer([...signature, ...near(25, 15)], 0.8);
      if (!isClass && textOfRange(source, span).length <= LONG) offer(lineNumbersIn(span), 0.8);
    }
  }
}

/** Whether a changed line is only a comment, with no code removed in the file that it could stand for. */
export function isCommentOnly({ source, added, removesCode }: ChangedFile, line: number): boolean {
  return !removesCode && added.has(line) && isCommentLine(source?.lines[line - 1] ?? "");
}

function noteFor(source: SourceFile, span: LineRange): [string, string] {
  const named = definitionAround(source, span.endLine);
  return named && covers(named, span.line) ? ["the change is in", named.name] : ["around the change", ""];
}

function rangesOf(lines: number[]): LineRange[] {
  const spans: LineRange[] = [];
  for (const line of lines.sort((a, b) => a - b)) {
    const last = spans.at(-1);
    if (last?.endLine === line - 1 && line - last.line < 60) last.endLine = line;
    else spans.push({ line, endLine: line });
  }
  return spans;
}
