import { decodeBytes, encodeBytes } from "../bytes.js";

const LETTERS = 'abtnvfr"\\';
const ESCAPED = '\u0007\b\t\n\v\f\r"\\';
const MAX_SPLITS = 32;
const QUOTED = /^"((?:[^"\\]|\\.)*)"/s;

/** Quotes a name as git does, when it holds a control character, a quote, a backslash or a stray byte. */
export function quoteName(name: string): string {
  const escaped = name.replace(/[\p{Cc}"\\\udc80-\udcff]/gu, (character) => {
    const letter = LETTERS[ESCAPED.indexOf(character)];
    if (letter) return `\\${letter}`;
    return [...encodeBytes(character)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  });
  return escaped === name ? name : `"${escaped}"`;
}

export function unquoteName(text: string): string {
  const quoted = QUOTED.exec(text);
  if (quoted?.[0] !== text) return text;
  const bytes = encodeBytes(text.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-3][0-7]{2}|.)/gs, (_, code: string) =>
      code.length === 3
        ? String.fromCharCode(Number.parseInt(code, 8))
        : (ESCAPED[LETTERS.indexOf(code)] ?? code),
    );
  return decodeBytes(Buffer.from(bytes, "latin1"));
}

/** Splits what follows `--- ` or `+++ ` into the name and its timestamp. */
export function splitLabel(label: string): { name: string; stamp: string } {
  const name =
    QUOTED.exec(label)?.[0] ??
    /^[^\t]*(?=\t)/.exec(label)?.[0] ??
    label.replace(/ \d{4}-\d\d-\d\d \d\d:\d\d:[\d.]+(?: [-+]\d{4})?$/, "").trimEnd();
  return { name: unquoteName(name), stamp: label.slice(name.length).trim() };
}

/**
 * Splits two names that may each hold the separator. They usually name one file, so the split at which
 * they share the longest ending is the right one.
 */
export function splitPair(text: string, separator: string): [string, string] | null {
  let best: [string, string] | null = null;
  let longest = -1;
  for (const at of placesNearMiddle(text, separator)) {
    const pair: [string, string] = [
      unquoteName(text.slice(0, at)),
      unquoteName(text.slice(at + separator.length)),
    ];
    if (pair[0] === pair[1]) return pair;
    const { length } = sharedEnding(...pair);
    if (length > longest) [best, longest] = [pair, length];
  }
  return best;
}

/** Each try reads the whole text, so a line with a great many separators gets only the likeliest. */
function placesNearMiddle(text: string, separator: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(separator); at > 0; at = text.indexOf(separator, at + 1)) places.push(at);
  const first = Math.max(0, (places.length - MAX_SPLITS) >> 1);
  return places.slice(first, first + MAX_SPLITS);
}

/** The path that the two names of a `diff --git` line stand for, whatever their prefixes. */
export function gitPath(oldName: string, newName: string): string {
  if (oldName === newName) return newName;
  const prefixed = /^[abciwo12]\//;
  if (prefixed.test(oldName) && prefixed.test(newName)) return newName.slice(2);
  return sharedEnding(oldName, newName) || newName;
}

/** The path that the two names given to `diff` stand for: `old/x` and `new/x`, or `x.orig` and `x`. */
export function plainPath(oldName: string, newName: string): string {
  if (oldName === "/dev/null") return newName.replace(/^[b.]\//, "");
  if (newName === "/dev/null") return oldName.replace(/^[a.]\//, "");
  const shared = sharedEnding(oldName, newName);
  if (shared) return shared.replace(/^\.\//, "");
  if (oldName.startsWith("a/") && newName.startsWith("b/")) return newName.slice(2);
  const isScratch = newName.startsWith(`${oldName}.`) || /^(?:-$|\/dev\/|\/proc\/)/.test(newName);
  return (isScratch ? oldName : newName).replace(/^\.\//, "");
}

/** The whole folders and name with which both paths end. */
function sharedEnding(first: string, second: string): string {
  const left = first.split("/");
  const right = second.split("/");
  let count = 0;
  while (count < left.length && left.at(-1 - count) === right.at(-1 - count)) count++;
  return right.slice(right.length - count).join("/");
}
