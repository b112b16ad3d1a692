import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal, type Readable } from "node:stream";
import { decodeBytes, invalidArgument, systemCode, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";
import type { Host } from "./host.js";

const MAX_HOOK_INPUT_BYTES = 16 * 1024 ** 2;
// Decoding takes about 60 bytes of memory for each byte that is not UTF-8.
const MAX_RAW_HOOK_INPUT_BYTES = 1024 ** 2;

/** Reads a patch file, or standard input for `-`, and stops at `limit` bytes. */
export async function readPatch(host: Host, name: string, limit: number): Promise<Buffer> {
  if (name === "-" && host.stdin().isTTY) {
    const hint = "Pipe one in, as in `git diff | vetdiff --diff -`.";
    throw invalidArgument("Standard input is a terminal, not a diff.", hint);
  }
  const stream = name === "-" ? host.stdin() : createReadStream(resolve(host.cwd, name));
  const bytes = await readUpTo(limit, stream, host.signal).catch((cause) => {
    if (!["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"].includes(systemCode(cause) ?? "")) throw cause;
    const hint = "Give the path of a patch file, or - to read one from standard input.";
    throw new VetdiffError("FILE_NOT_FOUND", `There is no file "${name}".`, { hint, cause });
  });
  if (bytes) return bytes;
  const hint = "Split the patch, or raise --max-diff-bytes.";
  throw new VetdiffError("DIFF_TOO_LARGE", `The patch is over ${formatBytes(limit)}.`, { hint });
}

/** What git or an agent gives a hook on standard input. */
export async function readHookInput(host: Host): Promise<string> {
  if (host.stdin().isTTY) {
    const hint = "This command is for a hook to call. `vetdiff hook install` sets one up.";
    throw invalidArgument("Standard input is a terminal, not a hook's input.", hint);
  }
  const bytes = await readUpTo(MAX_HOOK_INPUT_BYTES, host.stdin(), host.signal);
  if (bytes && (bytes.length <= MAX_RAW_HOOK_INPUT_BYTES || isUtf8(bytes))) return decodeBytes(bytes);
  const limit = bytes
    ? `${formatBytes(MAX_RAW_HOOK_INPUT_BYTES)}, and is not UTF-8`
    : formatBytes(MAX_HOOK_INPUT_BYTES);
  const hint = "For a push, send fewer refs at a time. Otherwise check what calls the hook.";
  throw invalidArgument(`The hook's input is over ${limit}.`, hint);
}

/** Null when the stream holds more than `limit` bytes. */
async function readUpTo(limit: number, stream: Readable, signal: AbortSignal): Promise<Buffer | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, stream)) {
    size += chunk.length;
    if (size > limit) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
