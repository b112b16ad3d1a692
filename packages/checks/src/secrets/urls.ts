import { type Secret, suspect } from "./secret.js";
import { isPlaceholder, looksLikePassword, looksRandom, soundsMadeUp } from "./values.js";

// No part holds a slash, so the search from one `://` ends before the next.
const URL_LOGIN = /:\/\/([^\s:/"'`<>[\]]{0,100}):([^\s/"'`<>\\]{1,256})@([\w.-]{1,255}|[[${])/dg;
/** Logins with no scheme: Go's `app:password@tcp(db)` and Oracle's `thin:app/password@db`. */
const DRIVER_LOGIN =
  /:(?<=["'`= ]\w{1,40}:)([^\s"'`:]{1,100})@(?:tcp|unix)\(|(?:thin:|sqlplus |connect\(["'])\w{1,40}\/([^\s"'`]{1,100})@/dg;
const COMMON =
  /^(?:my|the|some|db|user)?[-_]?(?:p|pw|pwd|pass|passw(?:or)?d|secret|token|key|api[-_]?key|test|admin|root|guest|postgres|mysql|foo|bar|baz|abc|def|x-oauth-basic)?[-_]?(\d{0,8})$/i;
const NOT_PUBLIC =
  /^[^.]*$|^(?:127|0)\.|(?:^|\.)(?:example\.\w+|localhost|local|test|invalid|example|docker\.internal)$/i;

/** The password of `scheme://user:password@host`. It is certain when it is strong and the host could be real. */
export function* findUrlPasswords(text: string): Generator<Secret> {
  for (const match of text.matchAll(URL_LOGIN)) {
    const [, user = "", password = "", host = ""] = match;
    const isPort = /^\d+[?#,;&)]/.test(password);
    if (isPort || password === user || !couldBePassword(password)) continue;
    const [start = 0, end = 0] = match.indices?.[2] ?? [];
    const plain = password.replace(/%[0-9a-f]{2}/gi, "!");
    const isSure = !NOT_PUBLIC.test(host) && (looksRandom(plain) || looksLikePassword(plain));
    const isNameOnly = /passw(?:or)?d|secret/i.test(plain) && !looksRandom(plain);
    const isLikely = !COMMON.test(password) && !soundsMadeUp(password) && !isNameOnly;
    const secret = suspect(start, end, "url-password", isLikely);
    yield isLikely && isSure ? { ...secret, confidence: "certain" } : secret;
  }
  for (const match of text.matchAll(DRIVER_LOGIN)) {
    const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    if (couldBePassword(text.slice(start, end))) yield suspect(start, end, "url-password", true);
  }
}

function couldBePassword(value: string): boolean {
  const isCommonWord = COMMON.exec(value)?.[1] === "";
  return value.length >= 4 && !isCommonWord && !isPlaceholder(value) && !/^[A-Z]+(?:_[A-Z]+)+$/.test(value);
}
