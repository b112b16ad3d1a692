// JSON.stringify escapes C0 controls and lone surrogates, but not DEL, C1, bidi marks or line separators, nor the
// start of a CI runner's command.
const UNSAFE = /[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]|#(?=#(?:vso)?\[)/gu;

/** JSON that is safe to print, and that parses back to the same value. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(UNSAFE, escapeUnits)}\n`;
}

/** The same on one line, with no newline. */
export function compactJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, escapeUnits);
}

/** One escape for each UTF-16 code unit. */
function escapeUnits(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
