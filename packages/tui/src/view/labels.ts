import type { Issue, Severity } from "@vetdiff/core";
import { type Span, type Style, span } from "../text/spans.js";

export const SEVERITY_STYLES: Record<Severity, Style[]> = {
  blocker: ["bold", "red"],
  high: ["red"],
  medium: ["yellow"],
  low: ["cyan"],
  nit: ["dim"],
};

export function severityLabel(severity: Severity): Span {
  return span(severity, ...SEVERITY_STYLES[severity]);
}

export function placeOf({ file, line_start, line_end }: Issue): string {
  if (line_start === null) return file;
  return line_end !== null && line_end > line_start
    ? `${file}:${line_start}-${line_end}`
    : `${file}:${line_start}`;
}

/** Tabs go to the next stop of four columns. */
export function expandTabs(code: string): string {
  let added = 0;
  return code.replace(/\r$/, "").replace(/\t/g, (_, at: number) => {
    const spaces = 4 - ((at + added) % 4);
    added += spaces - 1;
    return " ".repeat(spaces);
  });
}
