import { type CheckFinding, type FileDiff, numberLines, plural, type Side } from "@vetdiff/core";
import type { Inspection } from "../kit/inspection.js";
import { isSample } from "../kit/paths.js";

/** No setting or directive is longer, and clipping keeps every pattern's time bounded. */
export const MAX_LINE = 1000;
const MAX_FINDINGS = 20;

const AGENT_FILE =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI)(?:\.local|\.override)?\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline|roo)rules|\.mcp\.json|\.aider\.conf\.yml)$/;
const AGENT_FOLDER =
  /(?:^|\/)(?:\.(?:cursor|claude|codex|gemini|windsurf|clinerules|roo|agents)|\.github\/(?:instructions|prompts|agents))\//;

/** Whether a file instructs or configures a coding agent. */
export function isAgentFile(path: string): boolean {
  return AGENT_FILE.test(path) || AGENT_FOLDER.test(path);
}

/** Whether a file is the project's own text: no test data, vendored code, symlink or submodule. */
export function isOwnText({ path, binary, newMode, oldMode }: FileDiff): boolean {
  return !binary && !/^1[26]0000$/.test(newMode ?? oldMode ?? "") && !isSample(path);
}

/** The lines of one side, clipped. Without the whole file, those of the hunks among blank ones. */
export async function linesOf(change: Inspection, file: FileDiff, side: Side): Promise<string[]> {
  // Settings are read by line, so the grammar that `source` would load is not needed.
  const lines = (await change.text(file, side))?.split("\n") ?? (await change.source(file, side)).lines;
  return lines.map((line) =>
    line
      .slice(0, MAX_LINE)
      .replace(/^\ufeff/, "")
      .trimEnd(),
  );
}

/** Lines that were removed and added in one place, by their numbers. */
export type Edit = Record<Side, Map<number, string>>;

/** Gives the edit that a changed line belongs to. */
export function editsOf(file: FileDiff): Record<Side, Map<number, Edit>> {
  const edits = { old: new Map<number, Edit>(), new: new Map<number, Edit>() };
  let edit: Edit | undefined;
  for (const line of file.hunks.flatMap(numberLines)) {
    if (line.kind === "context") {
      edit = undefined;
      continue;
    }
    const side = line.kind === "added" ? "new" : "old";
    edit ??= { old: new Map(), new: new Map() };
    edit[side].set(line[side] ?? 0, line.text.slice(0, MAX_LINE));
    edits[side].set(line[side] ?? 0, edit);
  }
  return edits;
}

/** The first findings of a file, the weightier ones before the `low`. The coverage counts the rest. */
export function bounded(change: Inspection, file: FileDiff, found: CheckFinding[], noun: string) {
  if (found.length <= MAX_FINDINGS) return found;
  change.limited(file, `${plural(found.length - MAX_FINDINGS, `more ${noun}`)} not listed`);
  const isLow = (finding: CheckFinding) => Number(finding.severity === "low");
  return found.toSorted((a, b) => isLow(a) - isLow(b)).slice(0, MAX_FINDINGS);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** `a, b, c and 4 more`. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, 3).map((name) => name.slice(0, 60));
  return shown.join(", ") + (distinct.length > 3 ? ` and ${distinct.length - 3} more` : "");
}
