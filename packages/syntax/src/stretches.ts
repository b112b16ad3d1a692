import { extensionOf, isDocument } from "./languages.js";
import type { SyntaxNode } from "./tree/node.js";

/** A comment, or text inside a string, by its offsets. */
export interface Stretch {
  start: number;
  end: number;
  comment: boolean;
}

const COMMENTS = ["comment", "line_comment", "block_comment", "html_comment"];
// What lies between the quotes, so that an interpolated expression stays code.
const TEXTS =
  `string_fragment multiline_string_fragment string_content string_literal_content raw_string_content
  interpreted_string_literal_content raw_string_literal_content character_literal_content escape_sequence character
  heredoc_content nowdoc_string jsx_text regex_pattern text uninterpreted`.split(/\s+/);
// These have no node for their inside.
const QUOTED = ["char_literal", "character_literal", "rune_literal", "verbatim_string_literal"];

/** In the order of the text. */
export function stretchesOf(root: SyntaxNode): Stretch[] {
  const nodes = root.descendantsOfType([...COMMENTS, ...TEXTS, ...QUOTED, "ERROR"]);
  return nodes
    .filter((node) => node.type !== "ERROR" || isJsxText(node))
    .map(({ type, startIndex, endIndex }) => {
      const quote = QUOTED.includes(type) ? 1 : 0;
      return {
        start: startIndex + quote * (type.startsWith("verbatim") ? 2 : 1),
        end: endIndex - quote,
        comment: COMMENTS.includes(type),
      };
    });
}

/** The grammar stumbles at a bare `&` in the text of an element. */
function isJsxText({ parent, text }: SyntaxNode): boolean {
  return parent?.type === "jsx_element" && /^&[^<>{}]*$/.test(text);
}

const MARKUP = "<!--[^]*?(?:-->|$)";
const SLASHES = "(?<![:\\\\])//[^\\n]*";
const STARRED = "/\\*[^]*?(?:\\*/|$)";
const HASH = "(?<![^\\s])#[^\\n]*";
const STYLES: [extensions: string, comments: string[]][] = [
  ["html htm xml svg csproj props targets xaml plist", [MARKUP]],
  ["vue svelte astro", [MARKUP, SLASHES, STARRED]],
  ["css", [STARRED]],
  ["sql hs elm", ["--[^\\n]*", STARRED]],
  ["lua", ["--\\[\\[[^]*?(?:\\]\\]|$)", "--[^\\n]*"]],
  ["clj cljs el lisp scm asm", [";[^\\n]*"]],
  ["ini cfg", ["(?<![^\\s])[;#][^\\n]*"]],
  ["erl", ["%[^\\n]*"]],
  ["php tf hcl nix", [SLASHES, STARRED, "(?<![^\\s])#(?!\\[)[^\\n]*"]],
  [
    "ts mts cts tsx js mjs cjs jsx go rs java c cc cpp cxx h hh hpp hxx cs kt kts scala groovy gradle swift dart m mm zig sol proto scss less fs json jsonc json5",
    [SLASHES, STARRED],
  ],
];
// A quote inside a word is an apostrophe, and only these three kinds of string may span lines.
const STRINGS = [
  '"""[^]*?"""',
  "'''[^]*?'''",
  "`[^`]{0,20000}`",
  '"(?:[^"\\\\\\n]|\\\\.){0,5000}"',
  "(?<!\\w)'(?:[^'\\\\\\n]|\\\\.){0,5000}'",
];

/** For a file with no tree: by the usual comment signs of its kind, and `#` when that is unknown. */
export function stretchesByGuess(path: string, text: string): Stretch[] {
  if (isDocument(path)) return [{ start: 0, end: text.length, comment: false }];
  const extension = extensionOf(path);
  const comments = STYLES.find(([extensions]) => extensions.split(" ").includes(extension))?.[1] ?? [HASH];
  return [...text.matchAll(new RegExp(`(${comments.join("|")})|${STRINGS.join("|")}`, "g"))].map((match) => {
    const quote = match[1] === undefined ? 1 : 0;
    return { start: match.index + quote, end: match.index + match[0].length - quote, comment: quote === 0 };
  });
}
