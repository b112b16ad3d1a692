/**
 * Everything found is redacted. `certain` also blocks, `likely` is reported without blocking, and `possible` is
 * not reported.
 */
export type Confidence = "certain" | "likely" | "possible";

export interface Secret {
  start: number;
  end: number;
  kind: string;
  confidence: Confidence;
  /** The texts to redact wherever else they appear. When absent, the secret itself. */
  hideElsewhere?: string[];
}

/** A value of no known shape. Unless it is likely, it is redacted only at this place, and is not reported. */
export function suspect(start: number, end: number, kind: string, isLikely = false): Secret {
  if (isLikely) return { start, end, kind, confidence: "likely" };
  return { start, end, kind, confidence: "possible", hideElsewhere: [] };
}

const RANKS: Record<Confidence, number> = { possible: 0, likely: 1, certain: 2 };

/** Positive when `a` is more certain than `b`. */
export function compareConfidence(a: Secret, b: Secret): number {
  return RANKS[a.confidence] - RANKS[b.confidence];
}

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
export const WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;
