import type { SecretScanner } from "@vetdiff/core";
import { escapeRegExp } from "@vetdiff/core/internal";

export interface Redactor {
  /** Replaces the secrets in a text, keeping its line count, and remembers them. */
  scan(text: string, path: string): Promise<string>;
  /** Replaces remembered secrets in every string of a value, where no scanner would know them by shape. */
  known<T>(value: T): T;
}

const MAX_REMEMBERED = 2000;

export function createRedactor(scanSecrets: SecretScanner, knownSecrets: readonly string[]): Redactor {
  const remembered = new Map<string, string>();
  let pattern: RegExp | undefined;

  function remember(value: string, kind: string): string {
    const placeholder = `[REDACTED:${kind}]`;
    const fits = isDistinctive(value) && value.length <= 4096 && !value.startsWith("-----");
    if (fits && !remembered.has(value) && remembered.size < MAX_REMEMBERED) {
      remembered.set(value, placeholder);
      pattern = undefined;
    }
    return placeholder;
  }

  function known<T>(value: T): T {
    if (remembered.size === 0) return value;
    pattern ??= anyOf([...remembered.keys()]);
    const secrets = pattern;
    return mapStrings(value, (text) => text.replace(secrets, (secret) => remembered.get(secret) ?? "")) as T;
  }

  for (const secret of knownSecrets) remember(secret, "api-key");
  return {
    known,
    async scan(text, path) {
      let redacted = "";
      let done = 0;
      for (const { start, end, kind } of await scanSecrets(text, path)) {
        const hidden = text
          .slice(start, end)
          .replace(/\S[^\r\n]*/g, (line) => remember(line.trimEnd(), kind));
        redacted += text.slice(done, start) + hidden;
        done = end;
      }
      return known(redacted + text.slice(done));
    },
  };
}

/** Any other value is too likely to be an ordinary word elsewhere. */
function isDistinctive(value: string): boolean {
  if (value.length >= 12) return true;
  return value.length >= 8 && /\d/.test(value) && /[a-z]/.test(value) && /[A-Z!@#$%^&*]/.test(value);
}

function anyOf(values: string[]): RegExp {
  const longestFirst = values.sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
}

function mapStrings(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === "string") return map(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, map));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, map)]));
}
