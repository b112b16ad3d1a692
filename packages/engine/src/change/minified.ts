import jsTokens from "js-tokens";

const LONG_LINE = 200;
// Nobody writes this much on one line, however it is spaced.
const HUGE_LINE = 1000;
// A minifier leaves no indentation, and no space around `=`, after a comma or before a block.
const HAND_SPACING = { js: /^\s+[\w$]| [=!]?=+ |, |\) \{/, css: /^\s+[\w-]+:| \{/ };
// A line that a minifier wraps ends at any token. One that a person adds is a whole statement.
const WHOLE_STATEMENT = /^(?!import\b|export\b)[\w$].*[;)]$/;

/** Whether all of a file's code is a minifier's output. One readable statement anywhere in it is enough to say no. */
export function isMinified(text: string, language: "js" | "css"): boolean {
  const lines = (language === "js" ? bareScript(text) : bareStyles(text))
    .split("\n")
    .map((line) => line.trimEnd());
  const isHandWritten = (line: string) =>
    (line.length < HUGE_LINE && HAND_SPACING[language].test(line)) ||
    (line.length < LONG_LINE && isWholeStatement(line));
  return lines.some((line) => line.length >= LONG_LINE) && !lines.some(isHandWritten);
}

function isWholeStatement(line: string): boolean {
  return WHOLE_STATEMENT.test(line) && line.match(/[([{]/g)?.length === line.match(/[)\]}]/g)?.length;
}

/** The code without its comments, and with `""` for each string, template and regular expression. */
function bareScript(text: string): string {
  return Array.from(jsTokens(text), ({ type, value }) => {
    if (type.endsWith("Comment")) return value.includes("\n") ? "\n" : "";
    return /String|Template|RegularExpression/.test(type) ? '""' : value;
  }).join("");
}

function bareStyles(text: string): string {
  return text.replace(/\/\*.*?\*\/|url\([^"')]*\)|"[^"\n]*"|'[^'\n]*'/gs, "");
}
