import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a about after all also an and any are as at be because been before being both but by can cause could
  did do does due e each eg either else for from g had has have here how however i if in instead into is
  it its just lead make may might more most must no not now of on only or other rather result s same should
  since so some still such t than that the their them then there these they this those to too until up use
  used uses using very via was we were what when where whether which while who why will with without would
  you your code consider ensure issue potential potentially suggest`.split(/\s+/),
);

/** The stems of a text's telling words. An identifier counts whole and by its parts. */
export function stemsOf(text: string): Set<string> {
  const stems = new Set<string>();
  for (const token of text.match(/[\p{L}\p{N}_]+/gu) ?? []) {
    for (const word of [token, ...token.split(/_|(?<=[a-z0-9])(?=[A-Z])/)]) {
      const lower = word.toLowerCase();
      if (lower !== "" && !STOP_WORDS.has(lower)) stems.add(stemmer(lower));
    }
  }
  return stems;
}

/** From 0, for no stem in common, to 1. */
export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const stem of a) if (b.has(stem)) shared++;
  return shared === 0 ? 0 : shared / Math.sqrt(a.size * b.size);
}
