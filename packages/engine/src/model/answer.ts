import { CATEGORIES, type Category, type Issue, SEVERITIES, type Severity } from "@vetdiff/core";
import { fieldsOf, numberOf, parseJson } from "@vetdiff/core/internal";
import { issuesBeforeBreak, jsonValuesIn, opensIssues } from "./json-in-text.js";

/** An issue as the model reported it, before it is anchored. */
export interface Finding
  extends Pick<
    Issue,
    | "severity"
    | "category"
    | "title"
    | "file"
    | "side"
    | "line_start"
    | "line_end"
    | "quote"
    | "rationale"
    | "recommendation"
    | "confidence"
  > {
  replacement: string | null;
  /** What a later pass cited against it. */
  refutation?: { reason: string; file: string; quote: string };
}

export interface Answer {
  summary: string;
  findings: Finding[];
  /** Set when the answer, or some of its issues, could not be read. Those that could are kept. */
  problem?: string;
  /** How many of its issues could not be read. */
  unread?: number;
}

const OTHER_SEVERITIES = new Map<string, Severity>([
  ["critical", "blocker"],
  ["major", "high"],
  ["error", "high"],
  ["moderate", "medium"],
  ["warning", "medium"],
  ["minor", "low"],
  ["info", "nit"],
  ["nitpick", "nit"],
  ["suggestion", "nit"],
]);

/** Reads an answer leniently, but never takes what it cannot read for "nothing found". */
export function parseAnswer(text: string, defaultCategory: Category): Answer {
  // Every answer in the text counts, so that an empty one quoted from the diff hides nothing.
  const answers = jsonValuesIn(text).flatMap((value) => {
    const fields = Array.isArray(value) ? { issues: value } : fieldsOf(value);
    const issues = typeof fields.issues === "string" ? parseJson(fields.issues) : fields.issues;
    // An empty list beside an error says that nothing was read, not that nothing was found.
    if (!Array.isArray(issues) || (issues.length === 0 && (fields.error || fields.refusal))) return [];
    return [{ summary: textOf(fields.summary), issues }];
  });
  if (answers.length === 0)
    return { summary: "", findings: [], problem: 'it holds no JSON object with an "issues" list' };
  const read = answers.flatMap(({ issues }) => issues).map((issue) => readFinding(issue, defaultCategory));
  // The answer is broken, and an empty one that it quotes is all that could be read.
  if (read.length === 0 && opensIssues(text))
    return { summary: "", findings: [], problem: "its JSON is broken" };
  const findings = read.filter((finding) => finding !== null);
  const answer = { summary: answers.at(-1)?.summary ?? "", findings };
  if (findings.length === read.length) return answer;
  const problem = `each issue needs a file, a title and a severity (${SEVERITIES.join(", ")})`;
  return { ...answer, problem, unread: read.length - findings.length };
}

/** The issues that were complete when an answer was cut off. */
export function salvageFindings(text: string, defaultCategory: Category): Finding[] {
  return issuesBeforeBreak(text).flatMap((issue) => readFinding(issue, defaultCategory) ?? []);
}

/** Without exact repeats, which come from asking again. */
export function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
}

function readFinding(value: unknown, defaultCategory: Category): Finding | null {
  const fields = fieldsOf(value);
  const word = (key: string) => textOf(fields[key]).toLowerCase();
  const severity =
    SEVERITIES.find((known) => known === word("severity")) ?? OTHER_SEVERITIES.get(word("severity"));
  const title = textOf(fields.title) || textOf(fields.rationale).slice(0, 100);
  const file = fields.file ?? fields.path ?? fields.file_path ?? fields.filename;
  if (!severity || !title || typeof file !== "string" || file === "") return null;
  const start = lineOf(fields.line_start ?? fields.line);
  const confidence = numberOf(fields.confidence);
  return {
    severity,
    category: CATEGORIES.find((known) => known === word("category")) ?? defaultCategory,
    title,
    file,
    side: word("side") === "old" ? "old" : "new",
    line_start: start,
    line_end: start === null ? null : Math.max(start, lineOf(fields.line_end) ?? start),
    quote: typeof fields.quote === "string" ? fields.quote : "",
    rationale: textOf(fields.rationale),
    recommendation: textOf(fields.recommendation),
    replacement: typeof fields.replacement === "string" ? fields.replacement : null,
    confidence: confidence >= 0 ? Math.min(1, confidence > 1 ? confidence / 100 : confidence) : 0.5,
  };
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}

export function lineOf(value: unknown): number | null {
  const line = numberOf(value);
  return Number.isSafeInteger(line) && line > 0 ? line : null;
}
