// Intl.Segmenter would be exact, but loading it costs more than printing a review.
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u{1f300}-\u{1faff}\u{20000}-\u{3fffd}]/u;

/** About how many columns of a terminal the text takes. */
export function columnsOf(text: string): number {
  let columns = 0;
  for (const character of text) columns += character > "\u10ff" && WIDE.test(character) ? 2 : 1;
  return columns;
}

/** The longest start of the text that fits. */
function fit(text: string, width: number): string {
  let columns = 0;
  let end = 0;
  for (const character of text) {
    columns += columnsOf(character);
    if (columns > width) break;
    end += character.length;
  }
  return text.slice(0, end);
}

/** Ends text that is too wide with `…`. */
export function clip(text: string, width: number): string {
  return fit(text, width) === text ? text : `${fit(text, width - 1)}…`;
}

/** Breaks one line at spaces. A word wider than a line is broken too, unless it may be a path or a URL. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (let word of text.split(" ")) {
    if (line && columnsOf(line) + 1 + columnsOf(word) > width) {
      lines.push(line);
      line = "";
    }
    if (word.length > 300 || !word.includes("/")) {
      for (let part = fit(word, width); part !== word; part = fit(word, width)) {
        lines.push(part);
        word = word.slice(part.length);
      }
    }
    line = line ? `${line} ${word}` : word;
  }
  return [...lines, line];
}
