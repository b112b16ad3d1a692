import type { ErrorInfo } from "@vetdiff/core";
import { oneLine, withoutVerdicts } from "../wording.js";
import { createStyle, joinBlocks, type Style, type TextOptions } from "./style.js";

/** An error's code, message and hint. */
export function formatError(error: ErrorInfo, options: TextOptions = {}): string {
  return joinBlocks([errorLines(error, createStyle(options))]);
}

export function errorLines({ code, message, hint }: ErrorInfo, style: Style): string[] {
  const { bold, red, cyan } = style.colors;
  // Never wrapped, so that a message can be searched for and a command in a hint can be copied.
  const [first = "", ...rest] = withoutVerdicts(message).trim().split("\n").map(oneLine);
  const hints = withoutVerdicts(hint).trim().split("\n").map(oneLine).filter(Boolean);
  return [
    `${bold(red(`error[${oneLine(code)}]:`))} ${first}`,
    ...rest.filter(Boolean).map((line) => `  ${line}`),
    ...hints.map((line, index) => (index === 0 ? `  ${cyan("hint:")} ${line}` : `        ${line}`)),
  ];
}
