import type { SecretScanner } from "@vetdiff/core";
import { findAssignedSecrets } from "./assignments.js";
import { findEnvSecrets, isEnvFile } from "./env-files.js";
import { findPrivateKeys } from "./private-keys.js";
import type { Secret } from "./secret.js";
import { findWithSecretlint, mayNeedSecretlint } from "./secretlint.js";
import { findJwts, findTokens, mayHaveToken } from "./tokens.js";
import { findUrlPasswords } from "./urls.js";

// Every token lies within one of these, with the escape that may come before it. `{20,}` would overflow the
// stack on a word of megabytes.
const LONG_WORD = /(?<![\w+/=.%\\-])[\w+/=.%\\-]{20}[\w+/=.%\\-]*/g;

/** Finds all that should be redacted, as sorted spans that do not overlap, in time linear in the text. */
export const scanSecrets: SecretScanner = async (text, path) =>
  (await findSecrets(text, isEnvFile(path))).map(({ start, end, kind }) => ({ start, end, kind }));

export async function findSecrets(text: string, isEnv = false): Promise<Secret[]> {
  // Most texts have few words as long as a token, and the patterns of tokens are slow to build and to run.
  const longWords = text.match(LONG_WORD)?.join(" ") ?? "";
  // Of two finds that start together, the one from the more exact finder gives the kind.
  const found = [
    ...findPrivateKeys(text),
    ...(longWords && mayHaveToken(longWords) ? findTokens(text) : []),
    ...(longWords && mayNeedSecretlint(longWords) ? await findWithSecretlint(text) : []),
    ...findJwts(text),
    ...findUrlPasswords(text),
    ...findAssignedSecrets(text),
    ...(isEnv ? findEnvSecrets(text) : []),
  ].sort((a, b) => a.start - b.start);
  const secrets: Secret[] = [];
  for (const secret of found) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) {
      secrets.push(secret);
      continue;
    }
    last.end = Math.max(last.end, secret.end);
    if (secret.certain && !last.certain) Object.assign(last, { kind: secret.kind, certain: true });
  }
  return secrets;
}
