import {
  type Change,
  codecOf,
  encodeBytes,
  type FileDiff,
  numberAll,
  pathOn,
  type Side,
} from "@vetdiff/core";
import { MAX_WHOLE_FILE_BYTES } from "./reader.js";

/** Git's hunks hold the files' bytes. This gives the change with their lines as the author reads them. */
export async function decodeHunks(change: Change): Promise<Change> {
  const files: FileDiff[] = [];
  for (const file of change.files)
    files.push(isAscii(file) || file.transcoded ? file : await decodeFile(file, change));
  return { ...change, files };
}

async function decodeFile(file: FileDiff, { trees }: Change): Promise<FileDiff> {
  const decoderOf = async (side: Side) => {
    const path = pathOn(file, side);
    const size = path === null ? null : (await trees?.[side].sizes([path]))?.[0];
    const whole =
      path !== null && size && size <= MAX_WHOLE_FILE_BYTES ? await trees?.[side].read(path) : null;
    const inHunks = numberAll(file).flatMap((line) => (line[side] === null ? [] : [line.text]));
    const { encoding, decode } = codecOf(whole ?? encodeBytes(inHunks.join("\n")));
    // A file that is only partly UTF-16 is not `transcoded`, and git has cut its lines as bytes.
    return (text: string) => (encoding.startsWith("utf-16") ? text : decode(encodeBytes(text)));
  };
  const [decodeOld, decodeNew] = [await decoderOf("old"), await decoderOf("new")];
  const hunks = file.hunks.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => ({
      ...line,
      text: (line.kind === "removed" ? decodeOld : decodeNew)(line.text),
    })),
  }));
  return { ...file, hunks };
}

function isAscii({ hunks }: FileDiff): boolean {
  return hunks.every(({ lines }) => lines.every(({ text }) => !/[^\0-\x7f]/.test(text)));
}
