/** Splits at LF as git does: a CR stays on its line, and a final LF starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A line without the CR of a CRLF. */
export function withoutCr(line: string): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}

// Controls other than tab and LF, format characters, line separators, blank fillers and stray bytes.
const INVISIBLE = /[^\P{C}\t\n]|[\p{Zl}\p{Zp}\u115f\u1160\u3164\uffa0]|[\u{e0100}-\u{e01ef}]/gu;

/**
 * Spells out what a terminal would obey or a reader would miss, as `<U+202E>`, or `<0xE9>` for a byte
 * that is not UTF-8. Tab and LF stay, and the CR of a CRLF is dropped.
 */
export function makeVisible(text: string): string {
  // Most text is plain ASCII, and the full pattern is slow to build and to run.
  if (!/[^ -~\t\n]/.test(text)) return text;
  return text.replace(/\r(?=\n|$)/g, "").replace(INVISIBLE, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const hex = code.toString(16).toUpperCase();
    return code >= 0xdc80 && code <= 0xdcff ? `<0x${hex.slice(2)}>` : `<U+${hex.padStart(4, "0")}>`;
  });
}

/** `1 file`, `2 files`, `1,200 files`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  // toLocaleString would load locale data, which costs more than the rest of start-up.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

/** `a, b, c, d, e, and 2 more`. */
export function listSome(items: readonly string[], separator = ", ", limit = 5): string {
  const more = items.length > limit ? [`and ${items.length - limit} more`] : [];
  return [...items.slice(0, limit), ...more].join(separator);
}

/** `512 B`, `1.5 KB`, `8 MB`, in units of 1,024. */
export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const [value, unit] = bytes < 1024 ** 2 ? [bytes / 1024, "KB"] : [bytes / 1024 ** 2, "MB"];
  return `${Number(value.toFixed(1))} ${unit}`;
}

/** A pattern that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
