import { isSensitiveName, kindOfName } from "./names.js";
import { type Secret, suspect } from "./secret.js";
import { isReference, looksHandPicked, looksRandom } from "./values.js";

const INSERT = /\bINSERT INTO [^\s(]{1,100} ?\(([^()]{1,1000})\)\s{0,80}VALUES/gi;
const SQL_PART = /'(?:[^'\n]|''){0,2000}'|[(),;]|\n\n|\bINSERT\b/gi;

/** The cells under a heading such as `password`: in a CSV file, a Markdown table or an SQL `INSERT`. */
export function* findColumnSecrets(text: string, path: string): Generator<Secret> {
  const cells = [...insertedCells(text)];
  if (/\.[ct]sv$/i.test(path)) cells.push(...tableCells(text, 0, /[,;\t]/));
  for (const table of text.matchAll(/^\|.*(?:\r?\n\|.*){1,1000}/gm))
    cells.push(...tableCells(table[0], table.index, /\|/));
  for (const { heading, start, value } of cells) {
    if (heading.length >= 60 || !isSensitiveName(heading)) continue;
    if (value.length < 4 || /\s/.test(value) || isReference(value)) continue;
    const isStrong = looksHandPicked(value) || looksRandom(value);
    if (isStrong || (kindOfName(heading) === "password" && /[a-z]{4}/.test(value)))
      yield suspect(start, start + value.length, "password", isStrong);
  }
}

interface Cell {
  heading: string;
  start: number;
  value: string;
}

function* tableCells(table: string, offset: number, separator: RegExp): Generator<Cell> {
  const [header = "", ...rows] = table.split("\n");
  const headings = header.split(separator);
  if (!headings.some(isSensitiveName)) return;
  let start = offset + header.length + 1;
  for (const row of rows) {
    for (const [column, cell] of row.split(separator).entries()) {
      const heading = headings[column];
      const value = cell.trim().replace(/^["'`]|["'`]$/g, "");
      if (heading) yield { heading, start: start + cell.indexOf(value), value };
      start += cell.length + 1;
    }
  }
}

function* insertedCells(text: string): Generator<Cell> {
  for (const insert of text.matchAll(INSERT)) {
    const headings = (insert[1] ?? "").split(",");
    if (!headings.some(isSensitiveName)) continue;
    const parts = new RegExp(SQL_PART);
    parts.lastIndex = insert.index + insert[0].length;
    let [depth, column] = [0, 0];
    for (let part = parts.exec(text); part && /^['(),]/.test(part[0]); part = parts.exec(text)) {
      const heading = headings[column];
      if (part[0] === "(") depth++;
      else if (part[0] === ")") depth--;
      else if (part[0] === ",") column = depth === 0 ? 0 : column + Number(depth === 1);
      else if (heading) yield { heading, start: part.index + 1, value: part[0].slice(1, -1) };
    }
  }
}
