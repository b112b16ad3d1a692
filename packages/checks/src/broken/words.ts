import { escapeRegExp } from "@vetdiff/utils";
import { baseOf } from "../kit/paths.js";

/** Longer lines are generated, and are not matched against patterns. */
export const MAX_LINE = 500;
const SHOWN_USES = 3;

export interface Use {
  path: string;
  line: number;
  /** Whether it can mean nothing but what was removed. */
  sure: boolean;
}

export function usesAt({ path }: { path: string }, lines: number[], sure: boolean): Use[] {
  return lines.map((line) => ({ path, line, sure }));
}

export function mentions(text: string, word: string): boolean {
  return text.includes(word) && new RegExp(`(?<!\\w)${escapeRegExp(word)}(?!\\w)`).test(text);
}

/** The word that an import of a file must hold: its name without endings, or its folder's for an index. */
export function stemOf(path: string): string {
  const stem = baseOf(path).replace(/(?!^)\..*/, "");
  return (/^(?:index|__init__|mod)$/.test(stem) && path.split("/").at(-2)) || stem;
}

/** `a.ts:1, b.ts:2, c.ts:3 and more`, the sure ones first. */
export function listUses(uses: readonly Use[]): string {
  const sorted = uses.toSorted((a, b) => Number(b.sure) - Number(a.sure));
  const places = [...new Set(sorted.map(({ path, line }) => `${path}:${line}`))];
  return places.slice(0, SHOWN_USES).join(", ") + (places.length > SHOWN_USES ? " and more" : "");
}
