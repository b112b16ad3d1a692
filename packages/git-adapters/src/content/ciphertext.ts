const GIT_CRYPT = "\0GITCRYPT\0";
const AGE_HEADER = /^age-encryption\.org\/v1\n(?:(?:-> [!-~]+(?: [\w+/-]+)*|[\w+/]*)\n)+--- [\w+/]{43}\n/;

/** Formats that are a header, followed by nothing but base64 or hexadecimal and perhaps a footer. */
const ARMOURED = [
  // OpenSSL's "Salted__" in base64, which transcrypt writes.
  /^U2FsdGVkX1[\w+/=\r\n]+$/,
  /^-----BEGIN (AGE ENCRYPTED FILE|PGP MESSAGE)-----[\w+/=\r\n]+-----END \1-----\s*$/,
  /^\$ANSIBLE_VAULT;[\w.;-]+[0-9a-f\r\n]+$/,
  /^# STRONGBOX ENCRYPTED RESOURCE.*[\w+/=\r\n]+$/,
];

/** How each format starts, or for sops a text that it always holds. */
export const CIPHERTEXT_SIGNS = [
  "GITCRYPT",
  "age-encryption.org/v1",
  "U2FsdGVkX1",
  "-----BEGIN AGE ENCRYPTED FILE",
  "-----BEGIN PGP MESSAGE",
  "$ANSIBLE_VAULT;",
  "# STRONGBOX ENCRYPTED RESOURCE",
  "ENC[AES256_GCM,",
];

/** Whether all of a file is encrypted. A header is not enough, since code could follow it. */
export function isCiphertext(bytes: Buffer): boolean {
  const text = bytes.toString("latin1");
  const header = text.startsWith(GIT_CRYPT) ? GIT_CRYPT : AGE_HEADER.exec(text)?.[0];
  if (header) return looksRandom(text.slice(header.length));
  return ARMOURED.some((format) => format.test(text)) || isSopsFile(text);
}

/** Under 40% of random bytes are printable, so 32 in a row turn up about once in 10^13 places. */
function looksRandom(text: string): boolean {
  return !/[\t\n\r -~]{32}|^[\t\n\r -~]*$/.test(text);
}

/**
 * Sops encrypts the values of a YAML, JSON or .env file, and appends a `sops` section of its own. It can leave
 * some values plain, and such a file is worth reading.
 */
function isSopsFile(text: string): boolean {
  if (!/mac"?\s*[:=]\s*"?ENC\[AES256_GCM,/.test(text)) return false;
  // The section is the key `sops` with the lines indented below it, or in a .env file the keys `sops_*`.
  const data = text.replace(/^([ \t]*)"?sops"?:.*(?:\r?\n\1[ \t].*)*|^sops_\w+=.*/gm, "");
  const withoutValues = data.replace(/ENC\[AES256_GCM,[\w+/=:,]*\]/g, "");
  const withoutKeys = withoutValues.replace(/^[ \t"-]*\w[\w./-]*"? ?[:=]/gm, "");
  return /^[\s"#,[\]{}-]*$/.test(withoutKeys);
}
