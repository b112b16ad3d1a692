import type { Secret } from "./secret.js";
import { isPlaceholder, looksLikePassword, looksRandom } from "./values.js";

const NAME = [
  "passw(?:or)?d|passphrase|pwd|_pass|secret|token|credentials?|authorization|_auth",
  "(?:api|access|account|private|secret|auth|signing|encryption|master|client|license)[_-]?key(?:[_-](?:base|data))?",
].join("|");
// An optional type, as in `key: string =`, and then an operator or the end of an XML tag.
const ASSIGNS = String.raw`(?:\\?["']\]?)?[ \t]{0,40}(?:: ?&?[a-z]{3,6} ?=|:=|=>|\?=|[:=>])[ \t]{0,40}`;
// A value is taken whole and judged afterwards, so that no part of it is searched twice.
const VALUE = String.raw`(\\?["'\x60])?(?:(?:Bearer|Basic|Token) )?`;
const QUOTED = /[^\s"'`\\]*/y;
const BARE = /[^\s"'`\\,;&<>()[\]{}]*/y;

/** Values of no known shape that are assigned to a name such as `password` or `api_key`. */
export function* findAssignedSecrets(text: string): Generator<Secret> {
  const pattern = new RegExp(String.raw`(${NAME})(?:_?\d)?${ASSIGNS}${VALUE}`, "gi");
  // Copies, because a sticky expression keeps its place.
  const values = { quoted: new RegExp(QUOTED), bare: new RegExp(BARE) };
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = pattern.lastIndex;
    const quoted = match[2] !== undefined;
    const reader = quoted ? values.quoted : values.bare;
    reader.lastIndex = start;
    const value = reader.exec(text)?.[0] ?? "";
    const end = start + value.length;
    pattern.lastIndex = end;
    if (value.length < 8 || isPlaceholder(value)) continue;
    const name = text.slice(Math.max(0, match.index - 20), match.index) + match[1];
    const known = knownKind(name, value);
    if (known) yield { start, end, kind: known, certain: true };
    if (known || isReference(value, quoted, text.charAt(end))) continue;
    const isPassword = /(?:pass\w*|pwd)$/i.test(match[1] ?? "");
    const isChosen = isPassword && looksLikePassword(value) && (quoted || !/^[a-z]+[A-Z]\w*$/.test(value));
    if (isChosen || (looksRandom(value) && value.length >= (isPassword ? 8 : 12))) {
      yield { start, end, kind: isPassword ? "password" : "credential", certain: false };
    }
  }
}

function knownKind(name: string, value: string): string | null {
  const isAws = /(?:aws.{0,12}secret(?:.?key)?|secret.?access.?key)$/i.test(name);
  if (isAws && /^[A-Za-z0-9+/]{40}$/.test(value) && /[a-z]/.test(value)) return "aws-secret-key";
  if (/account.?key$/i.test(name) && /^[A-Za-z0-9+/]{86}==$/.test(value)) {
    // Azure's storage emulator has one published key.
    return value.startsWith("Eby8vdM02xNO") ? null : "azure-storage-key";
  }
  return /sharedaccesskey$/i.test(name) && /^[A-Za-z0-9+/]{43}=$/.test(value) ? "azure-access-key" : null;
}

/** Whether the value is code, a path or a version, which leads to a secret at most. */
function isReference(value: string, quoted: boolean, after: string): boolean {
  const start = value.slice(0, 200);
  if (/^(?:\w+:\/\/|[.~]{1,2}\/|\/[a-z]+\/|[~^>=v]{0,2}\d+\.\d+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$)/.test(start))
    return true;
  if (quoted) return /[ \t]/.test(after) || /^[,;)}\]+]/.test(start);
  const isName = /^[$@*!]|^[A-Za-z_]\w{0,15}(?:\??\.|::|-$)|^[a-z]+(?:_[a-z0-9]{1,12})+$/.test(start);
  return isName || /[([{]/.test(after) || start.startsWith("=") || !/\d/.test(start);
}
