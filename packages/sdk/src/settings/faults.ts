import { makeVisible, VetdiffError } from "@vetdiff/core";

export function invalid(message: string, hint: string, cause?: unknown): VetdiffError {
  return new VetdiffError("INVALID_SETTINGS", makeVisible(message), { hint, cause });
}

/** A value for a message: short, and without what may be a key that was pasted into the wrong place. */
export function shown(value: unknown): string {
  const isJson = typeof value === "string" || typeof value === "object";
  const text = (isJson ? JSON.stringify(value) : String(value))
    .replace(/[^\s"/]+@/g, "…@")
    .replace(/\?[^\s"]+/g, "?…")
    .replace(/[\w+=-]{20}[\w+=-]*/g, "…");
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

/** What `word` most likely stands for, given each known spelling and what it means. */
export async function nearest(word: string, spellings: [string, string][]): Promise<string | undefined> {
  const { distance } = await import("fastest-levenshtein");
  const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
  const [best] = spellings
    .map(([spelling, meaning]) => ({ meaning, edits: distance(plain(word), plain(spelling)) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, word.length / 4) ? best.meaning : undefined;
}
