import type { Secret } from "./secret.js";
import { isPlaceholder, looksLikePassword, looksRandom } from "./values.js";

// No part holds a slash, so the search from one `://` ends before the next.
const CREDENTIALS = /:\/\/([^\s:/"'`<>[\]]{0,100}):([^\s/"'`<>\\]{1,256})@([\w.-]{1,255}|[[${])/g;
const COMMON =
  /^(?:my|the|some|db|user)?[-_]?(?:p|pw|pwd|pass|passw(?:or)?d|secret|token|key|api[-_]?key|test|admin|root|guest|postgres|mysql|foo|bar|baz|abc|def|x-oauth-basic)?[-_]?\d{0,8}$/i;
const NOT_PUBLIC =
  /^[^.]*$|^(?:127|0)\.|(?:^|\.)(?:example\.\w+|localhost|local|test|invalid|example|docker\.internal)$/i;

/** The password of `scheme://user:password@host`. It is certain when it is strong and the host could be real. */
export function* findUrlPasswords(text: string): Generator<Secret> {
  for (const match of text.matchAll(CREDENTIALS)) {
    const [, user = "", password = "", host = ""] = match;
    const isPort = /^\d+[?#,;&)]/.test(password);
    if (isPort || password.length < 4 || password === user || COMMON.test(password)) continue;
    const plain = password.replace(/%[0-9a-f]{2}/gi, "!");
    if (isPlaceholder(password) || /^[A-Z]+(?:_[A-Z]+)+$/.test(password)) continue;
    const start = match.index + "://".length + user.length + 1;
    const certain = !NOT_PUBLIC.test(host) && (looksRandom(plain) || looksLikePassword(plain));
    yield { start, end: start + password.length, kind: "url-password", certain };
  }
}
