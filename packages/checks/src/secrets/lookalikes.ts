import { isTestFile } from "../kit/paths.js";
import { hasSensitiveName } from "./names.js";
import { isLabelledHarmless, isLikelyPassword, isNearSensitiveName, wordAt } from "./nearby-words.js";
import { type Secret, suspect } from "./secret.js";
import { isInStringOrComment, styleOf } from "./surroundings.js";
import { isExampleToken, isReference, looksHandPicked, looksLikePassword, looksRandom } from "./values.js";

/** A whole string with brackets and symbols, as password generators make them. */
const GENERATED = /(?<=["'])(?=[^"']{0,64}[()=])(?=[^"']{0,64}[!@#^*])[\w!@#$%^&*+()=-]{12,64}(?=["'])/;
// `{7,}` would overflow the stack on a word of megabytes.
const PLAIN_WORD = /(?<!\\)[\w!@#$%^&*+/.?~-]{7}[\w!@#$%^&*+/.?~-]*(?:==?(?![\w"'$]\w))?/;
const WORD = new RegExp(`${GENERATED.source}|${PLAIN_WORD.source}`, "g");
const HEXADECIMAL = /^(?:0x|\w{1,8}[-_]|[A-Z]{2})?[0-9a-f]{32}[0-9a-f]*(?:-\w{1,5})?$/i;
/** How vendors write their tokens: a short prefix and a long generated part, as in `pul-…` and `dp.st.prd.…`. */
const VENDOR_TOKEN =
  /^(?:(?:[a-z][a-z\d]{1,9}|[A-Z]{2,6})[-_.]){1,3}(?:[A-Za-z\d]{1,20}-)?[A-Za-z\d]{22}[\w-]*$/;
/** A text with more long hexadecimal words than this is a table of hashes. */
const MAX_HEXADECIMAL_KEYS = 20;
/** How PNG, JPEG, GIF, WebP and WOFF start in base64. */
const MEDIA = /^(?:iVBORw0K|\/9j\/|R0lGOD|UklGR|d09G)/;
/** Certificates, public keys, signatures, and the outlines of SVG images. */
const PUBLIC_BLOCK =
  /-----BEGIN (?:CERTIFICATE(?: REQUEST)?|X509 CRL|[A-Z ]{0,10}PUBLIC KEY|PGP SIGNATURE)-----[^-]*|["'][Mm] ?-?\d{0,6}[\d.][ ,.-][\d\s.,MmLlHhVvCcSsQqTtAaZze-]*/g;
/** Marks of what only looks random: an alphabet, a long word, a file's name, coordinates, an escape or a UUID. */
const NOT_A_KEY =
  /abcdef|ABCDEF|[a-z]{12}|\.\w{2,4}$|\d[.-]\d.*\d[.-]\d|%[0-9A-F]{2}|[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-/;

/**
 * Words that look like secrets in themselves, outside those that are already `recognised`. One like `Winter2031`
 * needs a sensitive name nearby. One that is long and random needs none.
 */
export function* findLookalikes(
  text: string,
  path: string,
  recognised: readonly Secret[],
): Generator<Secret> {
  const isCode = styleOf(path) === "code";
  const isTest = isTestFile(path);
  const searched = blankOut(text, recognised).replace(PUBLIC_BLOCK, (block) => " ".repeat(block.length));
  const unnamedHexadecimal: Secret[] = [];
  for (const [start, value] of wordsIn(searched)) {
    const end = start + value.length;
    // A word that is given a value, or is called, is a name.
    if (/^(?:[=([]| = |["']: )/.test(text.slice(end, end + 3))) continue;
    const isRandom = value.length >= 16 && looksRandom(value) && /[A-Za-z\d]{8}|[!@#$%^*]/.test(value);
    if (!isRandom && !looksHandPicked(value)) continue;
    if (isExampleToken(value) || isReference(value)) continue;
    const word = wordAt(text, start, end);
    const fillsLine = isRandom && `${word.before}${word.after}`.trim() === "";
    if (isCode && !word.isQuoted && !fillsLine && !isInStringOrComment(text, start)) continue;
    const isNamed = word.isQuoted && hasSensitiveName(word.before);
    if (!isRandom) {
      // Tests number their sample values: `item1`, `FOLDER2`.
      if (isLikelyPassword(word) && !(isTest && /^[A-Za-z/_-]+\d$/.test(value)))
        yield suspect(start, end, "password", isNamed && !isTest && looksLikePassword(value));
      continue;
    }
    if (isLabelledHarmless(word)) continue;
    const isLikely = isNamed || (!isTest && VENDOR_TOKEN.test(value));
    const hidden = suspect(start, end, "credential", isLikely);
    if (isLikely || isNearSensitiveName(word)) yield hidden;
    // Forty hexadecimal digits outside quotes are a commit's id.
    else if (HEXADECIMAL.test(value))
      unnamedHexadecimal.push(...(word.isQuoted || value.length !== 40 ? [hidden] : []));
    else if (needsNoName(value.slice(0, 200))) yield hidden;
  }
  if (unnamedHexadecimal.length <= MAX_HEXADECIMAL_KEYS) yield* unnamedHexadecimal;
}

function blankOut(text: string, secrets: readonly Secret[]): string {
  const pieces = secrets.map(
    ({ start, end }, index) => text.slice(secrets[index - 1]?.end ?? 0, start) + " ".repeat(end - start),
  );
  return pieces.join("") + text.slice(secrets.at(-1)?.end ?? 0);
}

/** Each word that has a digit, a symbol or an odd capital, with its offset. */
function* wordsIn(text: string): Generator<[number, string]> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!/[\d!@#$%^&*]|[A-Z]{2}[a-z]/.test(word) || word.endsWith("...") || MEDIA.test(word)) continue;
    // An address is cut in two at its port.
    if (!word.startsWith("//") && !(text[index - 1] === ":" && /^\d+\//.test(word))) {
      // A full stop is no part of the word, nor is the next parameter's name in `code=…&state=`.
      yield [index, word.replace(/\.$|&\w{1,40}=$|&(?:amp|quot|#x?[\dA-F]{2})$/, "")];
    } else if (/hook|token|key|secret|bot|rpc|node|@|\/v\d\/|ping/i.test(word)) {
      // Most addresses hold ids of documents. That of a webhook or an API holds its key.
      for (const part of word.matchAll(/[\w-]{20}[\w-]*/g))
        if (looksRandom(part[0])) yield [index + part.index, part[0]];
    }
  }
}

/** Whether a random-looking word is so long and so mixed that it is probably a key. */
function needsNoName(value: string): boolean {
  if (value.length < 16 || NOT_A_KEY.test(value) || /^[0-9a-f]*$/i.test(value)) return false;
  return (/[a-z]/.test(value) && /[A-Z]/.test(value)) || /[a-z\d]{24}|[A-Z\d]{24}/.test(value);
}
