/**
 * What a name says about its value.
 * - `password`: a person may have chosen the value, so even a plain word counts. `DB_PASSWORD`, `jwtSecret`.
 * - `credential`: the value is usually generated. `authToken`, `API_KEY`.
 * - `related`: the name only has to do with secrets. `passwordField`, `cacheKey`.
 */
export type NameKind = "password" | "credential" | "related";

/** Part of every sensitive name, for a quick search. */
export const NAME_HINT =
  /pass|pw|psk|pin|senha|contrase|kennwort|wachtwoord|secret|mnemonic|seed|identified|token|key|cred|auth|bearer|salt|pepper|sig|cookie|sess|licen|community|_pat\b/gi;

const PASSWORD =
  /(?:pass(?:word|wd|wort|phrase|code)|secret|senha|contrasena|kennwort|wachtwoord|(?:^| )(?:(?:db|pg|store|key|require|ssh|root|admin|user|smtp|ftp|bind)?(?:pass|pwd?)|psk|pin(?: code)?|mnemonic|seed phrase|masterauth|identified|secret ?(?:or )?key|r[ow]community))$/;
const CREDENTIAL =
  /(?:token|(?:api|access|account|app|application|private|priv|auth|signing|sign|encryption|crypto|master|client|consumer|licen[cs]e|admin|service|role|subscription|shared|session|jwt|hmac|aes|deploy|write) ?key|(?:^| )(?:creds?|credentials?|auth|authorization|bearer|salt|pepper)| pat|erlang cookie)s?$/;
const RELATED =
  /passw|secret|apikey|(?:^| )(?:pass|pwd|tokens?|keys?|credentials?|auth|sig|signature|cookie|session ?id|licen[cs]e)(?: |$)/;
/** Words that can follow a sensitive one without changing its meaning, as in `SECRET_KEY_BASE`. */
const QUALIFIERS =
  /(?: (?:v?\d+|v|value|base|b|data|hex|string|str|plain|text|prod|production|live|staging|dev|default|old|new|confirm|confirmation)){1,4}$/;

/** Gives `db password` for `DB_PASSWORD`, `dbPassword` and `db.password`. */
export function wordsOf(name: string): string {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).join(" ").toLowerCase();
}

export function kindOfName(name: string): NameKind | null {
  const words = wordsOf(name).replace(QUALIFIERS, "");
  // Alone, these are more often a test's result, a folder or a piece of hardware.
  if (
    words === "pin" ||
    /(?:^| )(?:first|second|render|proxy|fastcgi|uwsgi|grpc|must|should|to) pass$/.test(words)
  )
    return "related";
  if (PASSWORD.test(words)) return "password";
  if (CREDENTIAL.test(words)) return "credential";
  return RELATED.test(words) ? "related" : null;
}

/** Whether the name says that its value is a secret. */
export function isSensitiveName(name: string): boolean {
  const kind = kindOfName(name);
  return kind === "password" || kind === "credential";
}

export function hasSensitiveName(text: string): boolean {
  return text.search(NAME_HINT) >= 0 && (text.match(/[A-Za-z][\w-]*/g) ?? []).some(isSensitiveName);
}
