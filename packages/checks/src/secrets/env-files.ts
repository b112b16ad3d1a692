import { baseOf } from "../kit/paths.js";
import type { Secret } from "./secret.js";

const ENV_FILE = /(?:^|\/)(?:\.env(?:[._-][\w.-]+)?|[\w.-]+\.env|\.envrc|\.flaskenv|\.dev\.vars)$/;
const STAND_IN =
  /(?:^|[._-])(?:examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|j2|in|enc|encrypted|gpg|age|sops|vault|md|txt|[cm]?[jt]s|py|json|ya?ml)(?:[._-]|$)/i;
const SECRET_NAME =
  /passw|passphrase|secret|token(?!iz)|credential|(?:api|access|private)key|(?:^|[_.-])(?:pass|pwd|pw|keys?|auth|authorization|salt|pepper|pin|dsn|creds?|pat|private|signature|webhook)(?:$|[_.\d-])/i;
// A commented-out value is as secret as it was.
const ASSIGNMENT = /^[ \t\ufeff#+-]{0,40}(?:export +)?([A-Za-z_][\w.-]{0,200})[ \t]{0,40}[=:][ \t]{0,40}/gm;
const URL_PASSWORD = /:\/\/[^\s:/@]{0,100}:([^\s/]{1,256})@/dg;
const REFERENCE = /^\$(?:\{\w+\}|[A-Z_]+)$/;

/** Whether a file holds a real environment, unlike `.env.example` and its like. */
export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path) && !STAND_IN.test(baseOf(path));
}

/** The values of all secret-sounding names, and the passwords of all URLs, however weak. */
export function* findEnvSecrets(text: string): Generator<Secret> {
  const pattern = new RegExp(ASSIGNMENT);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!SECRET_NAME.test((match[1] ?? "").replace(/([a-z])([A-Z])/g, "$1_$2"))) continue;
    const [start, end] = valueAt(text, pattern.lastIndex);
    pattern.lastIndex = end;
    if (end > start && !REFERENCE.test(text.slice(start, end)))
      yield { start, end, kind: "credential", certain: false };
  }
  for (const match of text.matchAll(URL_PASSWORD)) {
    const [start = 0, end = 0] = match.indices?.[1] ?? [];
    if (!REFERENCE.test(match[1] ?? "")) yield { start, end, kind: "url-password", certain: false };
  }
}

/** A quoted value may run over several lines. Any other is the rest of its line, which may hold a `#`. */
function valueAt(text: string, from: number): [number, number] {
  const quote = text.charAt(from);
  if (/["'`]/.test(quote)) {
    let close = text.indexOf(quote, from + 1);
    while (close >= 0 && text[close - 1] === "\\") close = text.indexOf(quote, close + 1);
    if (close >= 0 && /^[ \t]*(?:$|[\r\n#])/.test(text.slice(close + 1, close + 80)))
      return [from + 1, close];
  }
  const lineEnd = text.indexOf("\n", from);
  const rest = text.slice(from, lineEnd < 0 ? undefined : lineEnd);
  return [from, from + (rest.split(/^# | # /, 1)[0] ?? "").trimEnd().length];
}
