import { splitLines } from "@vetdiff/utils";
import { asBuffer, decodeBytes } from "../bytes.js";
import type { Change, Tree } from "../change.js";
import { decodeSource } from "../encoding.js";
import { throwIfAborted } from "../errors.js";
import type { SecretScanner } from "../ports/check.js";
import { type DiffHunk, type FileDiff, pathOn } from "./model.js";

const MAX_FILE_BYTES = 512 * 1024 ** 2;
const PIECE_BYTES = 1024 ** 2;
/** Each piece is scanned with this much of its neighbours, so that no secret is cut in two. */
const OVERLAP_BYTES = 32 * 1024;
/** Kept on either side of a secret, since some are known only by the name before them. */
const MARGIN_BYTES = 300;
const MAX_SECRETS = 10_000;

interface Stretch {
  start: number;
  end: number;
  secrets: string[];
}

/**
 * Makes hunks for the checks out of an `oversized` file, which has none: the text around each secret that is
 * on its new side and not on its old side, as added lines. Null when the file could not be searched to its end.
 */
export async function siftForSecrets(
  file: FileDiff,
  trees: Change["trees"],
  scan: SecretScanner,
  signal?: AbortSignal,
): Promise<DiffHunk[] | null> {
  if (file.status === "deleted") return [];
  const current = await readWhole(file, trees?.new, file.path);
  if (!current) return null;
  const stretches: Stretch[] = [];
  const fresh = new Set<string>();
  let count = 0;
  for await (const { start, end, secret } of secretsIn(current, file.path, scan, signal)) {
    if (++count > MAX_SECRETS) return null;
    fresh.add(secret);
    const last = stretches.at(-1);
    const [from, to] = [Math.max(0, start - MARGIN_BYTES), end + MARGIN_BYTES];
    if (last && from <= last.end) {
      last.end = Math.max(last.end, to);
      last.secrets.push(secret);
    } else stretches.push({ start: from, end: to, secrets: [secret] });
  }
  const old = fresh.size ? await readWhole(file, trees?.old, pathOn(file, "old")) : null;
  if (old) for await (const { secret } of secretsIn(old, file.oldPath, scan, signal)) fresh.delete(secret);
  const withNewSecrets = stretches.filter(({ secrets }) => secrets.some((secret) => fresh.has(secret)));
  return hunksOf(current, withNewSecrets);
}

async function readWhole(
  file: FileDiff,
  tree: Tree | undefined,
  path: string | null,
): Promise<Buffer | null> {
  if (!tree || path === null || ((await tree.sizes([path]))[0] ?? 0) > MAX_FILE_BYTES) return null;
  const bytes = await tree.read(path);
  if (bytes && file.transcoded) return Buffer.from(decodeSource(bytes));
  return bytes && asBuffer(bytes);
}

async function* secretsIn(bytes: Buffer, path: string, scan: SecretScanner, signal?: AbortSignal) {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    // Yields to the event loop, so that an abort can arrive.
    await new Promise(setImmediate);
    throwIfAborted(signal);
    const from = Math.max(0, at - OVERLAP_BYTES);
    // A character for each byte, so that offsets agree.
    for (const span of await scan(bytes.toString("latin1", from, at + PIECE_BYTES + OVERLAP_BYTES), path)) {
      const [start, end] = [from + span.start, from + span.end];
      if (!span.precaution && start >= at && start < at + PIECE_BYTES)
        yield { start, end, secret: bytes.toString("latin1", start, end) };
    }
  }
}

function hunksOf(bytes: Buffer, stretches: readonly Stretch[]): DiffHunk[] {
  let [line, counted] = [1, 0];
  return stretches.map(({ start, end }) => {
    for (; counted < start; counted++) if (bytes[counted] === 10) line++;
    const texts = splitLines(decodeBytes(bytes.subarray(start, end)));
    const lines = texts.map((text) => ({ kind: "added" as const, text }));
    return { oldStart: 0, oldLines: 0, newStart: line, newLines: lines.length, lines };
  });
}
