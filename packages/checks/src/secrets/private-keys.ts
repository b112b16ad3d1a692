import type { Secret } from "./secret.js";

const BOUNDARY = /-{4,5} ?(BEGIN|END) ([A-Z0-9 ]{1,40})-{4}/g;
/** A stretch of base64, without the letter of an escape before it. */
const RUN = /(?<!\\)[A-Za-z0-9+/=]+/g;
const KEY_START = /^(?:M[A-I][A-Za-z0-9+/]{14}|b3BlbnNzaC1rZXk)/;
const FULL_LINE = 56;
/** The shortest key in use, Ed25519, is 64 characters. */
const WHOLE_KEY = 60;
/** Room for armour headers such as `DEK-Info`, or for the code that joins two string literals. */
const MAX_GAP = 400;

/**
 * The bodies of PEM, OpenSSH and PGP private keys: plain, indented, in one string with escapes or in
 * many strings, and also when the text holds only a key's start or only its end.
 */
export function* findPrivateKeys(text: string): Generator<Secret> {
  if (!text.includes("PRIVATE KEY")) return;
  const marks = [...text.matchAll(BOUNDARY)];
  for (const [index, mark] of marks.entries()) {
    if (!mark[2]?.includes("PRIVATE KEY")) continue;
    const previous = marks[index - 1];
    const next = marks[index + 1];
    const opens = mark[1] === "BEGIN";
    if (!opens && previous?.[1] === "BEGIN") continue;
    const from = opens ? mark.index + mark[0].length : (previous?.index ?? 0);
    const region = text.slice(from, opens ? next?.index : mark.index);
    const body = opens ? bodyAtStart(region, next?.[1] === "END") : bodyAtEnd(region);
    if (!body || /x{8}|X{8}|EXAMPLE/.test(region.slice(body.start, body.end))) continue;
    // Documents show the first characters of a key, which are the same in all, and then an ellipsis.
    const elided = /^ ?(?:\.\.\.|…)/.test(region.slice(body.end, body.end + 4));
    const isWhole = body.end - body.start >= (elided ? 2 * FULL_LINE : WHOLE_KEY);
    if (elided && !isWhole) continue;
    // In a patch, a plus sign starts each line and is no part of the key.
    const inPatch = text[mark.index - 1] === "+" && region[body.start] === "+";
    const isEncrypted = mark[2].includes("ENCRYPTED") || region.slice(0, body.start).includes("4,ENCRYPTED");
    yield {
      start: from + body.start + Number(inPatch),
      end: from + body.end,
      kind: "private-key",
      confidence: isWhole && !isEncrypted ? "certain" : "likely",
    };
  }
}

interface Range {
  start: number;
  end: number;
}

function bodyAtStart(region: string, closed: boolean): Range | null {
  let body: Range | null = null;
  let mayContinue = false;
  for (const { 0: run, index } of region.matchAll(RUN)) {
    const from: number = body?.end ?? 0;
    if (index - from > MAX_GAP) break;
    if (!/[A-Za-z0-9]/.test(run)) continue;
    const end = index + run.length;
    const gap = region.slice(from, index);
    const adjacent = !/(?<!\\)[A-Za-z0-9]/.test(gap);
    if (!body) {
      if (run.length < FULL_LINE && !(adjacent && (run.length >= 40 || KEY_START.test(run)))) continue;
      body = { start: index, end };
    } else {
      // Past a quote, a short word is code unless it starts the next string.
      const follows = /["'`]/.test(gap) ? /["'`](?:\\[nr])*$/.test(gap) : adjacent;
      // A key that was cut off may end in one short line.
      const isTail = mayContinue && /^(?:$|[\r\n"'`\\.…])/.test(region.slice(end, end + 1));
      const belongs = closed ? follows || run.length >= FULL_LINE : follows && (isTail || run.length >= 40);
      if (belongs) body.end = end;
      else if (!closed && !/["'`]/.test(gap)) break;
      else continue;
    }
    mayContinue = run.length >= 40;
  }
  return body;
}

// A hunk can start in the middle of a key.
function bodyAtEnd(region: string): Range | null {
  const offset = Math.max(0, region.length - 20_000);
  const runs = [...region.slice(offset).matchAll(RUN)].filter((run) => /[A-Za-z0-9]/.test(run[0]));
  const last = runs.at(-1);
  if (!last) return null;
  // The last line is short, and PGP puts a checksum after it.
  const full = runs.findLastIndex((run) => run[0].length >= FULL_LINE);
  if (full === -1 || full < runs.length - 3) return null;
  const first = runs[runs.slice(0, full).findLastIndex((run) => run[0].length < FULL_LINE) + 1] ?? last;
  return { start: offset + first.index, end: offset + last.index + last[0].length };
}
