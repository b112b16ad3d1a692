import { type FileDiff, type Issue, type NumberedLine, numberLines, type PendingHunk } from "@vetdiff/core";
import { frameLines, isIssueLine } from "@vetdiff/reporters";

export type DocumentRow = { path: string } & (NumberedLine | { kind: "file" | "note"; text: string });

/** A diff as one list of rows, so that scrolling is a slice of it. */
export interface Document {
  entries: DocumentRow[];
  /** Each file's rows, from its heading up to the next. */
  files: Map<string, { from: number; to: number }>;
  digits: number;
}

export function documentOf(files: readonly FileDiff[]): Document {
  const entries: DocumentRow[] = [];
  for (const { path, oldPath, status, binary, unreadable, hunks, oldMode, newMode } of files) {
    const note = (text: string) => entries.push({ path, kind: "note", text });
    entries.push({ path, kind: "file", text: oldPath === path ? status : `${status} from ${oldPath}` });
    if (oldMode && newMode && oldMode !== newMode) note(`mode ${oldMode} → ${newMode}`);
    if (binary || unreadable) note(unreadable ?? "binary");
    for (const [index, hunk] of hunks.entries()) {
      if (index > 0) note("···");
      for (const line of numberLines(hunk)) entries.push({ ...line, path });
    }
  }
  return indexed(entries);
}

export function documentOfHunk(path: string, status: string, hunk: PendingHunk): Document {
  const notes = [hunk.note, hunk.omitted_lines > 0 && `${hunk.omitted_lines} more lines`];
  return indexed([
    { path, kind: "file", text: status },
    ...hunk.numbered_lines.map((line) => ({ ...line, path })),
    ...notes.flatMap((text): DocumentRow[] => (text ? [{ path, kind: "note", text }] : [])),
  ]);
}

/** The code that an issue carries, for one that lies outside the diff. */
export function documentOfFrame(issue: Issue): Document {
  const lines = frameLines(issue).map((line) => ({ ...line, path: issue.file }));
  return indexed([{ path: issue.file, kind: "file", text: "outside the diff" }, ...lines]);
}

export function isOn(issue: Issue, entry: DocumentRow): boolean {
  if (entry.path !== issue.file) return false;
  return issue.line_start === null ? entry.kind === "file" : "new" in entry && isIssueLine(issue, entry);
}

/** The first and last of an issue's rows. */
export function rowsOf({ entries, files }: Document, issue: Issue): { first: number; last: number } | null {
  const { from = 0, to = 0 } = files.get(issue.file) ?? {};
  const rows = entries.slice(from, to);
  const first = rows.findIndex((entry) => isOn(issue, entry));
  if (first === -1) return null;
  return { first: from + first, last: from + rows.findLastIndex((entry) => isOn(issue, entry)) };
}

function indexed(entries: DocumentRow[]): Document {
  const files: Document["files"] = new Map();
  let highest = 0;
  for (const [index, entry] of entries.entries()) {
    if (entry.kind === "file") files.set(entry.path, { from: index, to: index });
    const file = files.get(entry.path);
    if (file) file.to = index + 1;
    if ("new" in entry) highest = Math.max(highest, entry.old ?? 0, entry.new ?? 0);
  }
  return { entries, files, digits: String(highest).length };
}
