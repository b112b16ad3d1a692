import type { CheckFinding, FileDiff, NumberedLine, Side } from "@vetdiff/core";
import { isShort, type Run, runsOf, touches } from "../kit/edits.js";
import { codeFiles } from "../kit/files.js";
import { MAX_FINDINGS } from "../kit/findings.js";
import type { BuiltinCheck, Inspection } from "../kit/inspection.js";
import { compact, subtract } from "../kit/moved.js";
import { placeholderKind } from "./placeholder-words.js";

const HINT =
  /\.\.\.(?![\w$[({])|…|\.\.\.\w+ \w|\b(?:rest|remain\w*|existing|previous|original|unchanged|unmodified|untouched|same|omitted|truncated|elided|brevity|snip\w*|here|no changes?|as is|as before|not shown|continues?)\b/i;
const DOC_COMMENT = /^(?:\/\/[/!]|\/\*[*!])/;

interface Placeholder {
  path: string;
  key: string;
  file: FileDiff;
  line: number;
  endLine: number;
  bare: boolean;
}

export const placeholderCheck: BuiltinCheck = {
  id: "placeholder",
  severity: "high",
  category: "correctness",
  description: 'Code was replaced by a comment such as "rest unchanged".',
  async run(change) {
    const found = await placeholdersOn(change, "new");
    if (found.length === 0) return [];
    const fresh = subtract(found, await placeholdersOn(change, "old"));
    const findings = await Promise.all(fresh.map((placeholder) => judge(change, placeholder)));
    return findings.filter((finding) => finding !== null);
  },
};

async function placeholdersOn(change: Inspection, side: Side): Promise<Placeholder[]> {
  const found: Placeholder[] = [];
  for (const file of change.shared(codeFiles)) {
    if (!touches(change, file, side, HINT)) continue;
    const changed = change.changed(file, side);
    const { comments, code } = await change.source(file, side);
    const candidates = comments.filter(({ text, line, endLine }, index) => {
      if (!changed.has(line) || endLine - line > 2 || DOC_COMMENT.test(text)) return false;
      // A line in the middle of a longer comment is prose, or part of an example.
      const [above, below] = [comments[index - 1], comments[index + 1]];
      const continues = above?.endLine === line - 1 && changed.has(line - 1) && !code[line - 2]?.trim();
      const isBare = placeholderKind(text) === "bare";
      return isBare
        ? above?.endLine !== line - 1 && below?.line !== endLine + 1
        : !continues || /\.\.\.|…/.test(text);
    });
    // Some agents leave out even the comment's sign.
    const unmarked = [...changed.keys()].flatMap((line) => {
      const text = code[line - 1] ?? "";
      return isShort(text) && /^\s*[[(]?(?:\.\.\.|…) *\(?\w+ \w[\w .…)\]]*$/.test(text)
        ? [{ text, line, endLine: line }]
        : [];
    });
    const inFile = [...candidates, ...unmarked].flatMap(({ text, line, endLine }) => {
      const kind = placeholderKind(text);
      return kind
        ? [{ path: file.path, key: compact(text), file, line, endLine, bare: kind === "bare" }]
        : [];
    });
    if (side === "new" && inFile.length > MAX_FINDINGS)
      change.limited(file, "more placeholders may not be listed");
    found.push(...inFile.slice(0, MAX_FINDINGS));
  }
  return found;
}

async function judge(
  change: Inspection,
  { file, line, endLine, bare }: Placeholder,
): Promise<CheckFinding | null> {
  const runs = runsOf(file);
  const run = runs.find(({ added }) => added.some((other) => other.new === line));
  if (!run) return null;
  const [before, after] = await Promise.all([change.source(file, "old"), change.source(file, "new")]);
  const { everRemoved, everAdded } = change.shared(changedTexts);
  const count = (lines: NumberedLine[], side: Side) =>
    lines.filter((one) => {
      const code = (side === "old" ? before : after).code[(one[side] ?? 0) - 1] ?? "";
      return (
        /\w/.test(code) &&
        !(side === "new" && one.new === line) &&
        !(side === "old" ? everAdded : everRemoved).has(compact(one.text))
      );
    }).length;
  const lost = (some: Run[]) =>
    count(
      some.flatMap(({ removed }) => removed),
      "old",
    );
  const gained = (some: Run[]) =>
    count(
      some.flatMap(({ added }) => added),
      "new",
    );
  const near = runs.filter(({ hunk }) => hunk === run.hunk);
  const replaced =
    lost([run]) > gained([run]) || (!bare && (lost(near) > gained(near) + 1 || lost([run]) >= 3));

  if (!replaced) {
    // With no code lost, only one that trails off is surely no ordinary remark.
    if (bare || !/\.\.\.|…|brevity/.test(after.lines[line - 1] ?? "")) return null;
    return {
      file: file.path,
      line,
      endLine,
      severity: "medium",
      title: "A placeholder comment stands for code that is not there",
      rationale: "Agents write such a comment to skip a part, and the file then lacks that part.",
      recommendation: "Write the code that it stands for, or remove the comment.",
    };
  }
  const isAlone = run.added.length === endLine - line + 1 && gained([run]) === 0 && near.length === 1;
  return {
    file: file.path,
    line,
    endLine,
    title: "Code was replaced by a placeholder comment",
    rationale: "The comment reads as if the code were still there, but this change removes it.",
    recommendation: "Put the removed code back in place of the comment.",
    ...(isAlone && { replacement: run.removed.map(({ text }) => `${text.replace(/\r$/, "")}\n`).join("") }),
  };
}

function changedTexts(change: Inspection) {
  const textsOn = (side: Side) =>
    new Set(change.files.flatMap((file) => [...change.changed(file, side).values()].map(compact)));
  return { everRemoved: textsOn("old"), everAdded: textsOn("new") };
}
