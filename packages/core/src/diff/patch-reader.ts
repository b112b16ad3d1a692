import { splitLines, withoutBom, withoutCr } from "@vetdiff/utils";
import { decodeBytes } from "../bytes.js";
import { decodeSource } from "../encoding.js";
import { VetdiffError } from "../errors.js";

const COLOUR = "\u001b\\[[0-9;]*[mK]";
const REMAKE = "Make it again with git diff, git format-patch or diff -u, and pass it unedited.";

/** A cursor over the lines of a patch file, without the colour codes, BOM and CRs that printing or saving it added. */
export class PatchReader {
  private readonly lines: string[];
  /** The index of the next line. */
  at = 0;
  private crlf = false;

  constructor(input: string | Uint8Array) {
    this.lines = splitLines(withoutColour(withoutBom(decode(input))));
  }

  /** Git ends its own lines in LF, so a header that ends in CRLF shows that each line gained a CR. */
  learnLineEnding(): void {
    this.crlf = this.lines[this.at]?.endsWith("\r") ?? false;
  }

  /** The next line of a hunk. A CR that is part of the file's content stays. */
  content(): string | undefined {
    return this.crlf ? this.peek() : this.lines[this.at];
  }

  /** A coming line without its CR, for matching headers. */
  peek(ahead = 0): string | undefined {
    const line = this.lines[this.at + ahead];
    return line && withoutCr(line);
  }

  /** Consumes the next line if it matches. */
  take(pattern: RegExp): RegExpExecArray | null {
    const line = this.peek();
    const match = line === undefined ? null : pattern.exec(line);
    if (match) this.at++;
    return match;
  }

  invalid(problem: string, { at = this.at, hint = REMAKE } = {}): VetdiffError {
    return invalidDiff(Math.min(at + 1, this.lines.length), problem, hint);
  }
}

export function invalidDiff(line: number, problem: string, hint: string): VetdiffError {
  return new VetdiffError("DIFF_INVALID", `The diff is not valid at line ${line}: ${problem}.`, { hint });
}

function decode(input: string | Uint8Array): string {
  if (typeof input === "string") return input;
  // Only the first character tells: a plain patch of a UTF-16 file is full of zero bytes too.
  const wide = input.subarray(0, 2).some((byte) => byte === 0 || byte === 0xff);
  return wide ? decodeSource(input) : decodeBytes(input);
}

/** Escapes in a plain diff are the file's own, so they go only when the first header is coloured. */
function withoutColour(text: string): string {
  const header = new RegExp(`(?:^|\\n)((?:${COLOUR})*)(?:diff -|--- )`).exec(text);
  return header?.[1] ? text.replace(new RegExp(COLOUR, "g"), "") : text;
}
