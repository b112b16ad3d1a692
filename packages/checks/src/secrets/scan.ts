import type { SecretScanner } from "@vetdiff/core";
import { findAssignedSecrets } from "./assignments.js";
import { findEnvSecrets, isEnvFile } from "./env-files.js";
import { findPrivateKeys } from "./private-keys.js";
import type { Secret } from "./secret.js";
import { findWithSecretlint } from "./secretlint.js";
import { findJwts, findTokens } from "./tokens.js";
import { findUrlPasswords } from "./urls.js";

/** Finds all that should be redacted, as sorted spans that do not overlap, in time linear in the text. */
export const scanSecrets: SecretScanner = async (text, path) =>
  (await findSecrets(text, isEnvFile(path))).map(({ start, end, kind }) => ({ start, end, kind }));

export async function findSecrets(text: string, isEnv = false): Promise<Secret[]> {
  // Of two finds that start together, the one from the more exact finder gives the kind.
  const found = [
    ...findPrivateKeys(text),
    ...findTokens(text),
    ...(await findWithSecretlint(text)),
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
