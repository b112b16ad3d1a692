import { inertProse } from "@vetdiff/reporters";

const COMMAND = /^([ \t>]*)(\/[a-z])/gim;

/** Whether a line of it could be taken for a slash command. Some bots read those inside code blocks too. */
export function hasCommand(text: string): boolean {
  return text.search(COMMAND) !== -1;
}

/** Rendered text in which no line starts a command, and nothing looks like one of our markers. */
export function defused(markdown: string): string {
  return markdown.replace(COMMAND, "$1\u200b$2").replace(/VETDIFF_/g, "VETDIFF\u200b_");
}

/** Untrusted prose, cut before it is rendered so that no fence is left open. */
export function prose(text: string, most: number): string {
  return inertProse(text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text);
}
