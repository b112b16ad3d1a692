import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { decodeBytes, isVetdiffError, systemCode, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";
import type { Host } from "./host.js";

const MAX_HOOK_INPUT_BYTES = 16 * 1024 ** 2;
// Each byte that is not UTF-8 takes some 60 to decode.
const MAX_RAW_HOOK_INPUT_BYTES = 1024 ** 2;

/** Reads a patch file, or standard input for `-`, and stops at `limit` bytes. */
export async function readPatch(host: Host, name: string, limit: number): Promise<Buffer> {
  if (name === "-" && host.stdin().isTTY) {
    const hint = "Pipe one in, as in `git diff | vetdiff --diff -`.";
    throw new VetdiffError("INVALID_ARGUMENT", "Standard input is a terminal, not a diff.", { hint });
  }
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = name === "-" ? host.stdin() : createReadStream(resolve(host.cwd, name));
    for await (const chunk of addAbortSignal(host.signal, stream)) {
      size += chunk.length;
      if (size > limit) {
        const hint = "Split the patch, or raise --max-diff-bytes.";
        throw new VetdiffError("DIFF_TOO_LARGE", `The patch is over ${formatBytes(limit)}.`, { hint });
      }
      chunks.push(chunk);
    }
  } catch (cause) {
    if (!["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"].includes(systemCode(cause) ?? "")) throw cause;
    const hint = "Give the path of a patch file, or - to read one from standard input.";
    throw new VetdiffError("FILE_NOT_FOUND", `There is no file "${name}".`, { hint, cause });
  }
  return Buffer.concat(chunks);
}

/** What git or an agent gives a hook on standard input. */
export async function readHookInput(host: Host): Promise<string> {
  if (host.stdin().isTTY) {
    const hint = "This command is for a hook to call. `vetdiff hook install` sets one up.";
    throw new VetdiffError("INVALID_ARGUMENT", "Standard input is a terminal, not a hook's input.", { hint });
  }
  const refusal = (problem: string) =>
    new VetdiffError("INVALID_ARGUMENT", `The hook's input is over ${problem}.`, {
      hint: "For a push, send fewer refs at a time. Otherwise check what calls the hook.",
    });
  const bytes = await readPatch(host, "-", MAX_HOOK_INPUT_BYTES).catch((cause: unknown) => {
    throw isVetdiffError(cause, "DIFF_TOO_LARGE") ? refusal(formatBytes(MAX_HOOK_INPUT_BYTES)) : cause;
  });
  if (bytes.length > MAX_RAW_HOOK_INPUT_BYTES && !isUtf8(bytes))
    throw refusal(`${formatBytes(MAX_RAW_HOOK_INPUT_BYTES)}, and is not UTF-8`);
  return decodeBytes(bytes);
}
