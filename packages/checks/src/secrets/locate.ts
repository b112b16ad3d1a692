import {
  type CheckInput,
  type FileDiff,
  isVetdiffError,
  numberAll,
  pathOn,
  type Side,
  siftForSecrets,
} from "@vetdiff/core";
import { lineCounter } from "@vetdiff/utils";
import { excerptOf } from "../kit/excerpt.js";
import { findByShape, findSecrets } from "./scan.js";
import type { Secret } from "./secret.js";

/** A secret in one side of a changed file. */
export interface Located extends Secret {
  /** The secret without the layout of a key's lines, so that it is known again after a move. */
  value: string;
  /** Whether the change adds or removes any of it. */
  changed: boolean;
  /** The first and last of its changed lines. Absent in a binary file. */
  lines?: { line: number; endLine: number };
}

/** Scans the whole side where there is one, since what marks a value as secret or public may lie outside the hunks. */
export async function secretsOn(file: FileDiff, side: Side, input: CheckInput): Promise<Located[]> {
  const path = pathOn(file, side);
  if (path === null || file.hunks.length === 0) return [];
  const whole = await input.text(file, side);
  const excerpts =
    whole === null ? file.hunks.map((hunk) => excerptOf(hunk, side)) : [{ start: 1, text: whole }];
  const changedLines = new Set(numberAll(file).map((line) => (line.kind === "context" ? null : line[side])));
  const located: Located[] = [];
  for (const { start, text } of excerpts) {
    const lineAt = lineCounter(text);
    for (const secret of await findSecrets(text, path)) {
      const first = start + lineAt(secret.start);
      const count = start + lineAt(secret.end - 1) - first + 1;
      const changed = Array.from({ length: count }, (_, index) => first + index).filter((line) =>
        changedLines.has(line),
      );
      const lines = { line: changed[0] ?? first, endLine: changed.at(-1) ?? first };
      located.push({ ...secret, value: identityOf(text, secret), changed: changed.length > 0, lines });
    }
  }
  return located;
}

/** The tokens and private keys that a binary file gains, such as a database or a compiled module. */
export async function secretsInBinary(file: FileDiff, input: CheckInput): Promise<Located[]> {
  if (!input.trees || (file.newBlob !== null && file.newBlob === file.oldBlob)) return [];
  const findCertain = async (text: string) =>
    (await findByShape(text)).filter(({ confidence }) => confidence === "certain");
  const hunks = await siftForSecrets(file, input.trees, findCertain, input.signal).catch((error: unknown) => {
    if (isVetdiffError(error, "GIT_FAILED")) return null;
    throw error;
  });
  if (!hunks) input.limited(file, "not checked for secrets: it is too large, or could not be read");
  const text = (hunks ?? []).map((hunk) => excerptOf(hunk, "new").text).join("\n");
  return (await findSecrets(text, file.path))
    .filter(({ confidence }) => confidence === "certain")
    .map((secret) => ({ ...secret, value: identityOf(text, secret), changed: true }));
}

function identityOf(text: string, { start, end, kind }: Secret): string {
  const value = text.slice(start, end);
  return kind === "private-key" ? value.replace(/\\[nrt]|[^A-Za-z0-9]/g, "") : value;
}
