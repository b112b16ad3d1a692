import { type FileDiff, numberLines } from "@vetdiff/core";
import { numberAll } from "@vetdiff/core/internal";
import { outlineOf } from "@vetdiff/syntax";
import type { Session } from "../session.js";

/** The names of the definitions from which a file's diff removes lines. */
export async function changedNames(session: Session, file: FileDiff): Promise<string[]> {
  const removed = numberAll(file).flatMap(({ kind, old }) => (kind === "removed" && old ? [old] : []));
  const text = removed.length > 0 ? await session.reader.text(file, "old") : null;
  if (text === null) return [];
  const inPlace = file.status === "modified" && (await namesAroundEdits(session, file));
  if (inPlace) return inPlace;
  const { definitions } = outlineOf(await session.job.syntax.read(file.oldPath, text));
  return definitions
    .filter(({ line, endLine }) => removed.some((at) => at >= line && at <= endLine))
    .map(({ name }) => name);
}

/** The new side is parsed already, and tells the same if every removed line stood deep in a function. Else null. */
async function namesAroundEdits({ job, reader }: Session, file: FileDiff): Promise<string[] | null> {
  const source = await job.syntax.read(file.path, (await reader.text(file, "new")) ?? "");
  const { definitions } = outlineOf(source);
  const names = new Set<string>();
  for (const hunk of file.hunks) {
    let above = hunk.newStart - (hunk.newLines === 0 ? 0 : 1);
    for (const line of numberLines(hunk)) {
      above = line.new ?? above;
      if (line.kind !== "removed") continue;
      const around = definitions.filter(({ nameLine, endLine }) => nameLine <= above && above < endLine);
      const inner = around.at(-1);
      if (inner?.kind !== "function" && inner?.kind !== "method") return null;
      const depth = line.text.search(/\S/);
      if (depth >= 0 && depth <= (source.lines[inner.nameLine - 1] ?? "").search(/\S/)) return null;
      for (const { name } of around) names.add(name);
    }
  }
  return [...names];
}
