import { isTestFile } from "../kit/paths.js";
import { valuesAssignedAt } from "./assigned-values.js";
import { type Assignment, isLiteral, isSecretByName } from "./literals.js";
import { kindOfName, NAME_HINT } from "./names.js";
import { type Secret, suspect } from "./secret.js";
import { styleOf } from "./surroundings.js";
import {
  isPlaceholder,
  isReference,
  looksHandPicked,
  looksLikePassword,
  looksRandom,
  soundsMadeUp,
} from "./values.js";

/** Values of no known shape that are given to a name such as `password` or `api_key`. */
export function* findAssignedSecrets(text: string, path: string): Generator<Secret> {
  const style = styleOf(path);
  const hints = new RegExp(NAME_HINT);
  for (let hint = hints.exec(text); hint; hint = hints.exec(text)) {
    const head = /(?<![\w-])[\w-]*$/.exec(text.slice(Math.max(0, hint.index - 40), hint.index))?.[0] ?? "";
    const name = head + (/^[\w-]*/.exec(text.slice(hint.index, hint.index + 60))?.[0] ?? "");
    const nameStart = hint.index - head.length;
    hints.lastIndex = nameStart + name.length;
    const nameKind = kindOfName(name);
    if (!nameKind) continue;
    for (const assigned of valuesAssignedAt(text, nameStart + name.length, path)) {
      const value = text.slice(assigned.start, assigned.end);
      const secret = judge({ text, path, style, name, nameStart, nameKind, value, ...assigned });
      if (secret) yield secret;
      // A long run such as `token=token=…` is read once.
      if (value.length > 1000) hints.lastIndex = Math.max(hints.lastIndex, assigned.end);
    }
  }
}

function judge(assignment: Assignment): Secret | null {
  const { start, end, name, nameKind, value, path } = assignment;
  if (value.length < 4) return null;
  const cloudKey = !isPlaceholder(value) && cloudKeyKind(name, value);
  if (cloudKey) return { start, end, kind: cloudKey, confidence: "certain" };
  if (!isLiteral(assignment)) return null;
  const kind = /pass|pw|identified/i.test(name) ? "password" : "credential";
  const isRandom = looksRandom(value) && !/\s/.test(value);
  const isHandPicked = looksHandPicked(value);
  const isSecretByLooks = (isRandom || isHandPicked) && !isReference(value);
  if (!isSecretByLooks && !isSecretByName(assignment)) return null;
  if (nameKind === "related") {
    const isStrong =
      isHandPicked && (/passw|secret/i.test(name) || (looksLikePassword(value) && !/[./:]/.test(value)));
    return isStrong || (isRandom && value.length >= 16) ? suspect(start, end, kind) : null;
  }
  // Tests are full of weak passwords.
  const isStrong =
    isRandom || (nameKind === "password" && (isTestFile(path) ? looksLikePassword(value) : isHandPicked));
  // A label, a reference or a parser's token must not be reported, nor be hidden in other places.
  const mayBeText =
    /secret|token/i.test(value) ||
    (!/\d/.test(value) && /^[A-Z].* |[^ -~]/.test(value)) ||
    isReference(value) ||
    (nameKind === "credential" && !isHandPicked && (value.length < 12 || /^token$/i.test(name)));
  const isDoubtful =
    soundsMadeUp(value) || (!isStrong && (isTestFile(path) || assignment.link === "wrapped" || mayBeText));
  return suspect(start, end, kind, !isDoubtful);
}

/** Keys of AWS and Azure have no prefix, but their name and their exact length identify them. */
function cloudKeyKind(name: string, value: string): string | null {
  const isAws = /(?:aws.{0,12}secret(?:.?key)?|secret.?access.?key)$/i.test(name);
  if (isAws && /^[A-Za-z0-9+/]{40}$/.test(value) && /[a-z]/.test(value)) return "aws-secret-key";
  if (/account.?key$/i.test(name) && /^[A-Za-z0-9+/]{86}==$/.test(value)) {
    // Azure's storage emulator has one published key.
    return value.startsWith("Eby8vdM02xNO") ? null : "azure-storage-key";
  }
  return /sharedaccesskey$/i.test(name) && /^[A-Za-z0-9+/]{43}=$/.test(value) ? "azure-access-key" : null;
}
