import { parseJson, withoutBom } from "@vetdiff/utils";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]\n]/g;
// `worksheets` and `input` are those of format 3.
const CELL_FIELD = /^(?:worksheets\/\/)?cells\/\/(cell_type|source|input)\/?$/;
const EMBEDDED_FILE = /(?<=;base64,)[\w+/=]{100,}/g;
const PICTURE_LINE = /^\s*(?:"[\w/+.-]+": )?"[\w+/=]{76}[\w+/=\\]*",?\s*$/;

export function isNotebook(path: string): boolean {
  return path.toLowerCase().endsWith(".ipynb");
}

/**
 * For each line of a Jupyter notebook's file, the text of the cell that it holds, or null for outputs and metadata.
 * An issue's line number is therefore one of the file.
 *
 *     "cell_type": "code",          # %% [code]
 *     "outputs": [],                null
 *     "source": [                   null
 *      "print(\"hi\")\n",           print("hi")
 *
 * Where the text is no notebook, as in a conflict or a lone hunk, only pictures can be told from code.
 */
export function cellLines(lines: readonly string[]): (string | null)[] {
  const text = withoutBom(lines.join("\n"));
  const { cells, worksheets } = Object(parseJson(text));
  if (!Array.isArray(cells ?? worksheets))
    return lines.map((line) => (PICTURE_LINE.test(line) ? null : line));

  const shown: (string | null)[] = lines.map(() => null);
  for (const { path, value, line } of stringsIn(text)) {
    const field = CELL_FIELD.exec(path)?.[1];
    if (!field) continue;
    const content: string = JSON.parse(value);
    const code = field === "cell_type" ? `# %% [${content}]` : content.replace(EMBEDDED_FILE, "…");
    // A file that is not pretty-printed has several lines of code on one of its own.
    const oneLine = code.replace(/\r?\n$/, "").replace(/\r\n?|\n/g, " ⏎ ");
    shown[line] = shown[line] === null ? oneLine : `${shown[line]} ⏎ ${oneLine}`;
  }
  return shown;
}

/** A file's text as a model may see it: of a notebook only the cells, among blank lines. */
export function withoutOutputs(path: string, text: string): string {
  return isNotebook(path) ? cellLines(text.split("\n")).join("\n") : text;
}

/** The string values of valid JSON, still quoted. A path is like `cells//source/`, where an array adds an empty step. */
function* stringsIn(json: string): Generator<{ path: string; value: string; line: number }> {
  const steps: string[] = [];
  const colon = /\s*:/y;
  let line = 0;
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    colon.lastIndex = index + token.length;
    if (token === "\n") line++;
    else if (token === "{" || token === "[") steps.push("");
    else if (token === "}" || token === "]") steps.pop();
    else if (colon.test(json)) steps[steps.length - 1] = JSON.parse(token);
    else yield { path: steps.join("/"), value: token, line };
  }
}
