// Each of these is too long to turn up by chance in a real token.
const EXAMPLE = /example|placeholder|redacted|changeme|your[-_]?(?:api|key|token|secret|access|own)/i;
const FILLER = /xxxxx|XXXXX|0{12}|[-_](?:xxxx|XXXX|your|YOUR|here|HERE)(?:[-_]|$)/;
const TEMPLATE =
  /\$[{(]|\{\{|#\{|%\(|^\$[A-Za-z_]\w*$|^%\w+%?$|^\{.*\}$|^<.*>$|^\[.*\]$|\*\*\*|\.\.\.|…|^x+$/i;
const STAND_IN =
  /passw(?:or)?d|your|dummy|sample|fake|mock|change.?(?:me|this|it)|replace|^(?:my)?test|xxxx/i;

/** Whether something of a token's shape is a documented example or has been filled in by hand. */
export function isExampleToken(token: string): boolean {
  return EXAMPLE.test(token) || FILLER.test(token);
}

/** Whether a value of no known shape stands in for a secret. */
export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, 200);
  return isExampleToken(start) || TEMPLATE.test(start) || (STAND_IN.test(start) && !looksRandom(start));
}

/**
 * Tells generated text from names and words, which entropy alone does poorly on short values: generated
 * text has many different characters, and changes between digits and either case every two or three.
 */
export function looksRandom(value: string): boolean {
  const start = value.slice(0, 200);
  const pieces = start.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = pieces.join("").length;
  if (length < 8 || new Set(start).size < 8 || !/[A-Za-z]/.test(start)) return false;
  if (/^[0-9a-f]{24,}$/i.test(start)) return true;
  if (!/\d/.test(start)) return length >= 16 && length / pieces.length < 2.9 && /^[A-Za-z+/=]+$/.test(start);
  return length / pieces.length < (length < 24 ? 3 : 3.6);
}

/** Whether a person may have chosen this to satisfy a password rule. */
export function looksLikePassword(value: string): boolean {
  return value.length >= 8 && /\d/.test(value) && /[a-z]/.test(value) && /[A-Z!@#$%^&*]/.test(value);
}
