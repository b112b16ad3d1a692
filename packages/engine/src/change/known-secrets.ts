/** Shorter values are not remembered. Values are looked up by this many of their first characters. */
const MIN_LENGTH = 4;

export function placeholderFor(kind: string): string {
  return `[REDACTED:${kind}]`;
}

/** The secrets that were found so far, so that they can be redacted where nothing marks them as secrets. */
export function createKnownSecrets() {
  const kinds = new Map<string, string>();
  // With this index, the time to redact a text does not grow with the number of secrets.
  const lengthsByPrefix = new Map<string, number[]>();

  function longestAt(text: string, start: number): string | undefined {
    return lengthsByPrefix
      .get(text.slice(start, start + MIN_LENGTH))
      ?.map((length) => text.slice(start, start + length))
      .find(
        (value) =>
          kinds.has(value) &&
          countsAsSecret(value, text.charAt(start - 1), text.charAt(start + value.length)),
      );
  }

  return {
    isEmpty: () => kinds.size === 0,
    add(value: string, kind: string): void {
      if (value.length < MIN_LENGTH || value.startsWith("-----")) return;
      // Of two kinds the first in the alphabet wins, so that the order in which files are read does not matter.
      const earlier = kinds.get(value);
      if (earlier === undefined || kind < earlier) kinds.set(value, kind);
      const prefix = value.slice(0, MIN_LENGTH);
      const lengths = lengthsByPrefix.get(prefix) ?? [];
      if (!lengths.includes(value.length))
        lengthsByPrefix.set(
          prefix,
          [...lengths, value.length].sort((a, b) => b - a),
        );
    },
    redact(text: string): string {
      if (kinds.size === 0) return text;
      let redacted = "";
      let done = 0;
      for (let start = 0; start < text.length; start = Math.max(start + 1, done)) {
        const value = longestAt(text, start);
        if (value === undefined) continue;
        redacted += text.slice(done, start) + placeholderFor(kinds.get(value) ?? "");
        done = start + value.length;
      }
      return redacted + text.slice(done);
    },
  };
}

/**
 * The more ordinary a value is, the clearer its boundaries must be to count as the secret. A long or strong one counts
 * anywhere, `hunter2` counts as a whole word, and `sunshine` only as a whole string.
 */
function countsAsSecret(value: string, before: string, after: string): boolean {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (value.length >= 12 || (isMixed && value.length >= 8 && /[A-Z!@#$%^&*]/.test(value))) return true;
  if (isMixed && value.length >= 6) return !/[a-z\d]/i.test(before + after);
  return before === after && /["'`]/.test(before);
}
