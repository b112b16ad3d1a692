/** Characters in a row that show as nothing. */
export interface HiddenRun {
  index: number;
  text: string;
  /** `reordering` changes how the line is shown, and `payload` can spell out text of its own. */
  kind: "reordering" | "payload" | "blank";
}

const MAX_RUNS = 200;

/** The hidden characters of a line, without those that an emoji or a script beside them needs. */
export function hiddenRunsIn(line: string, isFirstLine: boolean): HiddenRun[] {
  if (!/[^\t-~]/.test(line)) return [];
  const runs: HiddenRun[] = [];
  const hasRightToLeft = /[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(line);
  for (const { 0: found, index: start } of line.matchAll(/\p{Default_Ignorable_Code_Point}{1,1000}/gu)) {
    const skipped = Number(isFirstLine && start === 0 && found.startsWith("\ufeff"));
    const [text, index] = [found.slice(skipped), start + skipped];
    const before = [...line.slice(Math.max(0, index - 2), index)].at(-1) ?? "";
    const after = [...line.slice(index + text.length, index + text.length + 2)][0] ?? "";
    if (text === "" || isNeeded(text, before, after, hasRightToLeft)) continue;
    if (runs.push({ index, text, kind: kindOf(text) }) === MAX_RUNS) break;
  }
  return runs;
}

function isNeeded(run: string, before: string, after: string, hasRightToLeft: boolean): boolean {
  // Right-to-left text needs marks, embeddings and isolates, but never an override.
  if (hasRightToLeft && /^[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]{1,3}$/.test(run)) return true;
  if (before === "\u{1f3f4}" && /^[\u{e0030}-\u{e007a}]{3,7}\u{e007f}$/u.test(run)) return true;
  if (after === "\u20e3") return run === "\ufe0f";
  if (before > "\x7f" && /^\p{Variation_Selector}$|^\ufe0f{2}$/u.test(run)) return true;
  if (/\p{Extended_Pictographic}|\p{Emoji_Modifier}/u.test(before) && /^\ufe0f?\u200d$/.test(run))
    return true;
  const isOtherScript = /(?![\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}])[\p{L}\p{M}]/u.test(
    before + after,
  );
  return isOtherScript && /^(?:\u200b|\u200c|\u200d|\u2060|\u034f|\u180e|\u115f|\u1160){1,2}$/.test(run);
}

function kindOf(run: string): HiddenRun["kind"] {
  if (/[\u202a-\u202e\u2066-\u2069]/.test(run)) return "reordering";
  return run.length >= 8 || /[\u{e0000}-\u{e0fff}]/u.test(run) ? "payload" : "blank";
}
