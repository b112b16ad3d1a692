import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a about after all also an and any are as at be because been before being both but by can cause could
  did do does due e each eg either else for from g had has have here how however i if in instead into is
  it its just lead make may might more most must no not now of on only or other rather result s same should
  since so some still such t than that the their them then there these they this those to too until up use
  used uses using very via was we were what when where whether which while who why will with without would
  you your code consider ensure issue potential potentially possible possibly suggest`.split(/\s+/),
);

/** The share that an identifier and each of its parts get, so that one long name is not many words. */
const PART = 0.5;
/** Enough for any real explanation. It bounds the work on a runaway answer. */
const MAX_CHARS = 4000;

/** What an issue says, in a form that can be compared. */
export interface Wording {
  /** Stems and their weights, as a vector of length 1. */
  weights: Map<string, number>;
  /** The words that name something in the code. */
  names: Set<string>;
  /** Those names, and all the other words, each as one sorted string. */
  namesKey: string;
  proseKey: string;
}

/**
 * Reads an issue's words. Code, which is whatever stands in backticks or repeats `quote`, weighs
 * `codeWeight`: different issues about one place share it too.
 */
export function wordingOf(
  issue: { title?: string; rationale?: string },
  quote: string,
  codeWeight: number,
): Wording {
  const quoted = new Set(wordsIn(quote).flatMap(({ word }) => [word, ...partsOf(word)].map(stemOf)));
  const weights = new Map<string, number>();
  const names = new Set<string>();
  const prose = new Map<string, number>();

  textsOf(issue).forEach((text, field) => {
    for (const { word, inCode, isName } of wordsIn(text)) {
      const parts = partsOf(word);
      for (const term of parts.length > 1 ? [word, ...parts] : parts) {
        if (STOP_WORDS.has(term.toLowerCase())) continue;
        const stem = stemOf(term);
        const weight = (parts.length > 1 ? PART : 1) * (inCode || quoted.has(stem) ? codeWeight : 1);
        weights.set(stem, Math.max(weight, weights.get(stem) ?? 0));
      }
      if (!inCode && STOP_WORDS.has(word.toLowerCase())) continue;
      const stem = stemOf(word);
      // A word of the title that the rationale takes up is what the issue is about.
      const isSubject = field > (prose.get(stem) ?? field);
      if (inCode || isName || isSubject || quoted.has(stem)) names.add(stem);
      else prose.set(stem, field);
    }
  });

  const length = Math.hypot(...weights.values());
  for (const [stem, weight] of weights) weights.set(stem, weight / length);
  const others = [...prose.keys()].filter((stem) => !names.has(stem));
  return { weights, names, namesKey: [...names].sort().join(), proseKey: others.sort().join() };
}

/** From 0, for no stem in common, to 1. */
export function similarity(a: Wording, b: Wording): number {
  let sum = 0;
  for (const [stem, weight] of a.weights) sum += weight * (b.weights.get(stem) ?? 0);
  return sum;
}

/** Whether they make the same claim about different names: "`a` may be null" and "`b` may be null". */
export function blameDifferentNames(a: Wording, b: Wording): boolean {
  if (a.proseKey !== b.proseKey) return false;
  if (a.names.size === b.names.size) return a.namesKey !== b.namesKey;
  const [fewer, more] = a.names.size < b.names.size ? [a.names, b.names] : [b.names, a.names];
  for (const name of fewer) if (!more.has(name)) return true;
  return false;
}

function stemOf(word: string): string {
  return stemmer(word.toLowerCase());
}

/** Leaves out a title that is just the start of the rationale, since its last word may be cut in half. */
function textsOf({ title, rationale }: { title?: string; rationale?: string }): string[] {
  const [head, body] = [title ?? "", rationale ?? ""];
  return body.startsWith(head.replace(/(\.{3}|…)$/, "")) ? [body] : [head, body];
}

function wordsIn(whole: string): { word: string; inCode: boolean; isName: boolean }[] {
  const text = whole.slice(0, MAX_CHARS);
  const words = [];
  let inCode = false;
  let previous = "";
  // Chinese and Japanese have no spaces, so each of their characters counts as a word.
  for (const { 0: word, index } of text.matchAll(
    /`+|[\u3040-\u30ff\u4e00-\u9fff]|(?:\w|(?![\u3040-\u30ff\u4e00-\u9fff])[\p{L}\p{N}])+/gu,
  )) {
    if (word.startsWith("`")) {
      inCode = !inCode;
      continue;
    }
    const end = index + word.length;
    const isName =
      /_|[a-z][A-Z\d]/.test(word) ||
      /^(\(|\[|\.[a-z]|['"](?![a-z]))/.test(text.slice(end, end + 2)) ||
      /[.$]/.test(text.charAt(index - 1)) ||
      /^(variable|parameter|argument|field|property|function|method|import|column|key)$/i.test(previous);
    words.push({ word, inCode, isName });
    previous = word;
  }
  return words;
}

function partsOf(word: string): string[] {
  return word.split(/_|(?<=[a-z\d])(?=[A-Z][A-Za-z])/).filter((part) => part !== "");
}
