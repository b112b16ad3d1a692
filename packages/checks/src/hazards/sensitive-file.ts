import type { CheckFinding, FileDiff } from "@vetdiff/core";
import type { BuiltinCheck, Inspection } from "../kit/inspection.js";
import { baseOf, isSample, isTestFile } from "../kit/paths.js";
import { findAllValues, isEnvFile } from "../secrets/credential-files.js";
import { findUrlPasswords } from "../secrets/urls.js";

interface Kind {
  name: string;
  named(path: string): boolean;
  /** Gets null for a binary file. */
  holds(text: string | null, path: string): boolean;
}

const named = (pattern: RegExp) => (path: string) => pattern.test(path);
const holding = (pattern: RegExp) => (text: string | null) => pattern.test(text ?? "");
const holdsCredential = (text: string | null) =>
  [...findAllValues(text ?? ""), ...findUrlPasswords(text ?? "")].some(({ kind }) => kind !== "value");
const PRIVATE = /PRIVATE KEY|PuTTY-User-Key-File|AGE-SECRET-KEY/;
const PUBLIC_NAME = /(?:pub(?:lic)?|trust|cacerts|debug\.keystore)[^/]*$/i;

const KINDS: readonly Kind[] = [
  {
    name: "Environment file",
    named: isEnvFile,
    // Frameworks expect the files of other stages to be committed, so those count only with a secret.
    holds: (text, path) =>
      /(?:^|\/)\.env(?:\.(?:prod\w*|staging|live|secrets?|(?:\w+\.)?local))?$/.test(path)
        ? /^[ \t\ufeff]{0,40}(?:export )?\w+ ?= ?\S/m.test(text ?? "")
        : holdsCredential(text),
  },
  {
    name: "Private key",
    named: named(/(?:^|\/)(?:id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key)$|\.(?:ppk|p8|pk8)$/),
    holds: (text) => text === null || (text.trim() !== "" && !/^(?:ssh-|ecdsa-)/.test(text)),
  },
  {
    name: "Private key",
    named: named(/\.(?:pem|key|asc|priv)$|_(?:rsa|ed25519|key)$/i),
    // Keynote also saves as .key, so a binary one must say more in its name. Rails keeps bare hexadecimal.
    holds: (text, path) =>
      text === null
        ? /(?:priv|server|client|tls|ssl|secret|sign)[^/]*\.key$/i.test(path)
        : PRIVATE.test(text) ||
          (/\.key$/.test(path) && !PUBLIC_NAME.test(path) && /^[\w+/=:-]{32,200}\s*$/.test(text)),
  },
  {
    name: "Key store",
    named: named(/\.(?:p12|pfx|pkcs12|jks|jceks|keystore|kdbx|keytab)$/i),
    holds: (text, path) => text !== "" && !PUBLIC_NAME.test(path),
  },
  {
    name: "Credentials file",
    named: named(
      /(?:^|\/)(?:\.npmrc|\.yarnrc\.yml|\.pypirc|\.aws\/credentials|\.s3cfg|\.cargo\/credentials(?:\.toml)?)$/,
    ),
    holds: holding(/^(?![#;]).{0,200}(?:_auth|token|password|secret_\w{0,12}key) ?[=:] ?["']?[^\s"'$<{%]/im),
  },
  {
    name: "Credentials file",
    named: named(/(?:^|\/)[._]netrc$/),
    holds: holding(/\bpassword\s{1,40}[^\s$<{]/),
  },
  {
    name: "Credentials file",
    named: named(/(?:^|\/)\.(?:git-credentials|pgpass|htpasswd)$/),
    holds: holding(/^[^#\s:]{1,200}:\S/m),
  },
  {
    name: "Credentials file",
    named: named(
      /(?:^|\/)(?:\.docker\/config\.json|\.kube\/config|kubeconfig|\.my\.cnf)$|\.(?:tfstate|kubeconfig)$/,
    ),
    holds: holding(/(?:auth|token|password|secret|key-data)"? ?[=:] ?["']?[^\s"'$<{%]/i),
  },
];

export const sensitiveFileCheck: BuiltinCheck = {
  id: "sensitive-file",
  severity: "medium",
  category: "security",
  description: "A private key, a key store, a credentials file or a .env file was added.",
  run: (change) => [...change.files, ...change.excluded].flatMap((file) => judge(change, file)),
};

function judge(change: Inspection, file: FileDiff): CheckFinding[] {
  const { path, status, newMode } = file;
  if (status === "deleted" || status === "modified" || /^1[26]0000$/.test(newMode ?? "")) return [];
  const kind = KINDS.find((kind) => kind.named(path));
  if (!kind || isSample(path) || (status === "renamed" && kind.named(file.oldPath))) return [];
  // A renamed file shows no lines, so its new name must speak for it.
  const isUnseen = status !== "added" && /(?:^|\/)\.env$/.test(path);
  const text = file.binary ? null : [...change.changed(file, "new").values()].join("\n");
  if (!isUnseen && !kind.holds(text, path)) return [];
  return [
    {
      file: path,
      ...(isTestFile(path) && { severity: "low" }),
      title: `${kind.name} added: ${baseOf(path)}`,
      rationale:
        "Files like this hold credentials, and what is committed stays in the history after it is deleted.",
      recommendation:
        "Take it out of the change and list it in .gitignore. If it has been pushed or shared, replace what it holds.",
    },
  ];
}
