// Controls other than tab and LF, format characters, line separators, blank fillers and stray bytes.
const INVISIBLE = /[^\P{C}\t\n]|[\p{Zl}\p{Zp}\u115f\u1160\u3164\uffa0]|[\u{e0100}-\u{e01ef}]/gu;

/**
 * Spells out what a terminal would obey or a reader would miss, as `<U+202E>`, or `<0xE9>` for a byte
 * that is not UTF-8. Tab and LF stay, and the CR of a CRLF is dropped.
 */
export function makeVisible(text: string): string {
  return text.replace(/\r(?=\n|$)/g, "").replace(INVISIBLE, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const hex = code.toString(16).toUpperCase();
    return code >= 0xdc80 && code <= 0xdcff ? `<0x${hex.slice(2)}>` : `<U+${hex.padStart(4, "0")}>`;
  });
}
