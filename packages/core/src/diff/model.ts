/** `old` is the file before the change, and `new` the file after it. */
export type Side = "old" | "new";

export interface DiffLine {
  kind: "context" | "added" | "removed";
  /** Without its LF. The CR of a CRLF stays. */
  text: string;
  /** Set on the last line of a file that does not end in LF. */
  noNewline?: true;
}

/** One `@@` block. Lines count from 1; a side with no lines starts at the line before it, as in git. */
export interface DiffHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: DiffLine[];
}

export interface FileDiff {
  /** From the repository's root. For a deleted file, the path that it had. */
  path: string;
  /** Differs from `path` only for a rename or a copy. */
  oldPath: string;
  status: "added" | "modified" | "deleted" | "renamed" | "copied";
  /** Git's mode, such as `100644`, `120000` for a symlink or `160000` for a submodule. Null when absent or unknown. */
  oldMode: string | null;
  newMode: string | null;
  /** Object ids, abbreviated if a patch file abbreviates them. Null when absent or unknown. */
  oldBlob: string | null;
  newBlob: string | null;
  /** A binary file has no hunks. */
  binary: boolean;
  hunks: DiffHunk[];
  /** Set when the hunks show UTF-16 as text, so that they do not apply to the file's bytes. */
  transcoded?: true;
  /** Why the content could not be read, in which case there are no hunks. */
  unreadable?: string;
  /** Set when it is unreadable only because its diff found no room in memory. Its trees still hold it. */
  oversized?: true;
  /**
   * Why the content is out of reach by design, as for an encrypted file or a submodule that is not checked out.
   * Such a file is `excluded`. No model is given it, and it is searched for secrets only if it is `oversized`.
   */
  leftOut?: string;
}

/** A line of a diff with its place. A number is null on the side that lacks the line. */
export interface NumberedLine extends DiffLine {
  old: number | null;
  new: number | null;
}

/** A file's diff, with every line numbered. */
export interface NumberedFileDiff extends FileDiff {
  hunks: (Omit<DiffHunk, "lines"> & { lines: NumberedLine[] })[];
}

/** The hunk of these lines, with `oldAbove` lines before it on the old side and `newAbove` on the new. */
export function hunkAfter(oldAbove: number, newAbove: number, lines: DiffLine[]): DiffHunk {
  const oldLines = lines.filter(({ kind }) => kind !== "added").length;
  const newLines = lines.filter(({ kind }) => kind !== "removed").length;
  const [oldStart, newStart] = [oldAbove + Math.sign(oldLines), newAbove + Math.sign(newLines)];
  return { oldStart, oldLines, newStart, newLines, lines };
}

export function numberLines(hunk: DiffHunk): NumberedLine[] {
  let oldLine = hunk.oldStart;
  let newLine = hunk.newStart;
  return hunk.lines.map(({ kind, text, noNewline }) => ({
    kind,
    text,
    old: kind === "added" ? null : oldLine++,
    new: kind === "removed" ? null : newLine++,
    ...(noNewline && { noNewline }),
  }));
}

/** The file's path on one side, or null when it does not exist there. */
export function pathOn(file: FileDiff, side: Side): string | null {
  if (side === "old") return file.status === "added" ? null : file.oldPath;
  return file.status === "deleted" ? null : file.path;
}

/** The lines of all a file's hunks. */
export function numberAll({ hunks }: Pick<FileDiff, "hunks">): NumberedLine[] {
  return hunks.flatMap(numberLines);
}
