import type { SecretScanner } from "@vetdiff/core";
import { findAssignedSecrets } from "./assignments.js";
import { findArgumentSecrets } from "./calls.js";
import { findCommandPasswords } from "./commands.js";
import { findAllValues, isCredentialFile } from "./credential-files.js";
import { findEncoded } from "./encodings.js";
import { findJwts } from "./jwts.js";
import { findKubernetesSecrets } from "./kubernetes.js";
import { findLookalikes } from "./lookalikes.js";
import { findPrivateKeys } from "./private-keys.js";
import { isPublicOrEncrypted } from "./public-values.js";
import { compareConfidence, type Secret } from "./secret.js";
import { findWithSecretlint } from "./secretlint.js";
import { findColumnSecrets } from "./tables.js";
import { findTokens } from "./tokens.js";
import { findUrlPasswords } from "./urls.js";

/** A Docker login in a Kubernetes Secret is base64 within base64. */
const MAX_DECODINGS = 2;

/** Finds all that should be redacted, as sorted spans that do not overlap, in time linear in the text. */
export const scanSecrets: SecretScanner = async (text, path) =>
  (await findSecrets(text, path)).map(({ confidence, ...span }) =>
    confidence === "possible" ? { ...span, precaution: true } : span,
  );

export async function findSecrets(text: string, path: string, decodings = MAX_DECODINGS): Promise<Secret[]> {
  // When two secrets have the same start and confidence, the earlier in this list gives the kind.
  const found = [
    ...(await findByShape(text)),
    ...(decodings > 0 ? await findInEncoded(text, decodings - 1) : []),
    ...findUrlPasswords(text),
    ...findAssignedSecrets(text, path),
    ...findArgumentSecrets(text),
    ...findCommandPasswords(text),
    ...findColumnSecrets(text, path),
    ...findKubernetesSecrets(text),
    ...(isCredentialFile(path, text) ? findAllValues(text) : []),
  ];
  const downgradeAndMerge = (secrets: Secret[]) =>
    mergeOverlapping(
      text,
      secrets.map((secret) =>
        isPublicOrEncrypted(secret, text, path) ? { ...secret, confidence: "possible" } : secret,
      ),
    );
  const recognised = downgradeAndMerge(found);
  return downgradeAndMerge([...recognised, ...findLookalikes(text, path, recognised)]);
}

/** The secrets that are recognised by their own format, whatever text surrounds them. */
export async function findByShape(text: string): Promise<Secret[]> {
  return [
    ...findPrivateKeys(text),
    ...findTokens(text),
    ...(await findWithSecretlint(text)),
    ...findJwts(text),
  ];
}

/** Encoded text gets the kind and confidence of the most certain secret in it. */
async function findInEncoded(text: string, decodings: number): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (const { start, end, decoded, joined } of findEncoded(text)) {
    const [mostCertain] = (await findSecrets(decoded, "", decodings)).sort((a, b) => compareConfidence(b, a));
    if (!mostCertain || (mostCertain.confidence === "possible" && !joined)) continue;
    // Tests split their made-up tokens on purpose, to get past scanners.
    const confidence = joined && mostCertain.confidence === "certain" ? "likely" : mostCertain.confidence;
    secrets.push({ start, end, kind: mostCertain.kind, confidence });
  }
  return secrets;
}

function mergeOverlapping(text: string, found: Secret[]): Secret[] {
  const textsOf = ({ start, end, hideElsewhere }: Secret) =>
    hideElsewhere ?? text.slice(start, end).split("\n");
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || secret.start >= last.end) {
      merged.push(secret);
      continue;
    }
    // A password within a longer value, such as a URL, may stand alone elsewhere.
    last.hideElsewhere = textsOf(last);
    for (const part of textsOf(secret)) last.hideElsewhere.push(part);
    last.end = Math.max(last.end, secret.end);
    if (compareConfidence(secret, last) > 0)
      Object.assign(last, { kind: secret.kind, confidence: secret.confidence });
  }
  return merged;
}
