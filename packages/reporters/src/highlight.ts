import { makeVisible } from "@vetdiff/core";
import { parse, type TokenType } from "sugar-high/core";
import { lang, languages } from "sugar-high/lang";

/** A piece of a line of code. `constant` covers numbers and the names of types. */
export interface CodeToken {
  text: string;
  kind: "plain" | "keyword" | "string" | "constant" | "property" | "comment";
}

const MAX_LENGTH = 500;
const KINDS: Partial<Record<TokenType, CodeToken["kind"]>> = {
  keyword: "keyword",
  string: "string",
  class: "constant",
  property: "property",
  entity: "property",
  comment: "comment",
};
// Extensions and file names that sugar-high does not know, under a language that is close enough.
const ALIASES = Object.entries({
  typescript: "mjs cjs mts cts",
  cpp: "h hh hpp",
  css: "less",
  html: "svg",
  java: "scala dart",
  python: "pyi",
  ruby: "rake gemfile ex exs",
  shell: "makefile mk pl",
  toml: "ini cfg",
});

/** Splits one line of a file for colouring. Each line is read alone, since a hunk may start inside a string. */
export function highlightLine(path: string, line: string): CodeToken[] {
  const extension = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  const id = lang(extension) ?? ALIASES.find(([, names]) => names.split(" ").includes(extension))?.[0];
  const language = languages.find((other) => other.id === id);
  const plain: CodeToken[] = [{ text: line, kind: "plain" }];
  if (!language || id === "plaintext" || line.length > MAX_LENGTH) return plain;
  // The middle of a block comment.
  if (id !== "markdown" && /^\s+\*(?:\s|\/|$)/.test(line)) return [{ text: line, kind: "comment" }];

  const tokens: CodeToken[] = [];
  for (const { type, value } of parse(line, language.config).lines[0]?.tokens ?? []) {
    const kind = KINDS[type] ?? "plain";
    const last = tokens.at(-1);
    if (last?.kind === kind) last.text += value;
    else tokens.push({ text: value, kind });
  }
  // Colour must never change what the reader sees, and an invisible character stands out best in a plain line.
  return tokens.map(({ text }) => makeVisible(text)).join("") === line ? tokens : plain;
}
