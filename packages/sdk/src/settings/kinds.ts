import { SEVERITIES, type Severity } from "@vetdiff/core";
import { isRecord } from "@vetdiff/utils";
import type { CheckLevel } from "./model.js";

/** A type of value: how to read it, and how to describe it to a person and to an editor. */
export interface Kind<T> {
  /** Completes "Set it to ...". */
  expects: string;
  schema: Record<string, unknown>;
  /** Undefined for a value that is not of this kind. */
  read(value: unknown): T | undefined;
  /** The value may hold a key, so no message shows it. */
  secret?: true;
}

const STRING = { type: "string" };
const STRINGS = { type: "array", items: STRING };

export const name: Kind<string> = {
  expects: "a name, as text on one line",
  schema: STRING,
  read: (value) => matching(value, /^[^\p{Cc}]+$/u),
};

export const key: Kind<string> = {
  expects: "the key alone, in plain ASCII on one line",
  schema: STRING,
  secret: true,
  read: (value) => matching(value, /^[ -~]+$/),
};

export const url: Kind<string> = {
  expects: "an http or https URL, such as http://localhost:11434/v1",
  schema: { ...STRING, pattern: "^https?://" },
  read(value) {
    const text = matching(value, /^https?:\/\/[^\s/]\S*$/i);
    return text && URL.canParse(text) ? text : undefined;
  },
};

export const object: Kind<Record<string, unknown>> = {
  expects: 'a JSON object, such as {"temperature": 0}',
  schema: { type: "object" },
  secret: true,
  read: (value) => (isRecord(value) ? value : undefined),
};

export const command: Kind<string> = {
  ...name,
  expects: "claude, codex, gemini or a command, on one line",
  secret: true,
};

export const toggle: Kind<boolean> = {
  expects: "true or false",
  schema: { type: "boolean" },
  read(value) {
    const text = typeof value === "boolean" || typeof value === "number" ? String(value) : value;
    if (matching(text, /^(true|1|on|yes)$/i)) return true;
    return matching(text, /^(false|0|off|no)$/i) ? false : undefined;
  },
};

export function oneOf<const T extends string>(words: readonly T[]): Kind<T> {
  return {
    expects: `one of ${words.join(", ")}`,
    schema: { enum: words },
    read: (value) => words.find((each) => typeof value === "string" && each === value.trim().toLowerCase()),
  };
}

export const severity: Kind<Severity> = oneOf(SEVERITIES);

export const fraction = numeric("number", "a number from 0 to 1, such as 0.5", 0, 1);

export function whole(unit: string, minimum: number, maximum?: number): Kind<number> {
  const range = maximum === undefined ? `, at least ${minimum}` : ` from ${minimum} to ${maximum}`;
  return numeric("integer", `a whole number of ${unit}${range}`, minimum, maximum);
}

export const seconds = numeric("number", "a number of seconds from 0.001 to 86400", 0.001, 86_400);

export const ids: Kind<string[]> = {
  expects: "a list of ids, such as security,tests",
  schema: { ...STRINGS, minItems: 1 },
  read(value) {
    const list = strings(value)?.flatMap((entry) => entry.split(/[\s,]+/).filter(Boolean));
    return list?.length ? list : undefined;
  },
};

export const globs: Kind<string[]> = {
  expects: 'a list of globs, such as ["docs/**", "*.snap"]',
  schema: { anyOf: [STRING, STRINGS] },
  read: strings,
};

export const instructions = byPaths("text", {
  expects: '"Queries take parameters."',
  schema: STRING,
  read: (value) => matching(value, /\S/),
});

export const checkLevels: Kind<Record<string, CheckLevel>> = {
  expects: `{"suppression": "off", "deleted-test": "high"}, where each is off or ${severity.expects}`,
  schema: { type: "object", additionalProperties: { enum: ["off", ...SEVERITIES] } },
  read(value) {
    if (!isRecord(value)) return undefined;
    const levels = Object.entries(value).flatMap(([id, given]): [string, CheckLevel][] => {
      const level = matching(given, /^off$/i) ? "off" : severity.read(given);
      return level ? [[id, level]] : [];
    });
    return levels.length === Object.keys(value).length ? Object.fromEntries(levels) : undefined;
  },
};

export const overrides = byPaths("checks", { ...checkLevels, expects: '{"suppression": "off"}' });

/** A list of entries that each have `paths` and one more key. */
function byPaths<K extends string, T>(key: K, inner: Kind<T>): Kind<({ paths: string[] } & Record<K, T>)[]> {
  const properties = { paths: globs.schema, [key]: inner.schema };
  return {
    expects: `a list like [{"paths": ["src/db/**"], "${key}": ${inner.expects}}]`,
    schema: {
      type: "array",
      items: { type: "object", properties, required: ["paths", key], additionalProperties: false },
    },
    read(value) {
      if (!Array.isArray(value)) return undefined;
      const entries = value.flatMap((entry: unknown) => {
        if (!isRecord(entry) || Object.keys(entry).length !== 2) return [];
        const [paths, read] = [strings(entry.paths), inner.read(entry[key])];
        return paths?.length && read ? [{ paths, ...({ [key]: read } as Record<K, T>) }] : [];
      });
      return entries.length === value.length ? entries : undefined;
    },
  };
}

function numeric(
  type: "integer" | "number",
  expects: string,
  minimum: number,
  maximum?: number,
): Kind<number> {
  return {
    expects,
    schema: { type, minimum, maximum },
    read(value) {
      const digits = matching(value, /^(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i);
      const number = typeof value === "number" ? value : Number(digits);
      // "200.000" is how much of the world writes 200000, so it must not pass as 200.
      if (type === "integer" && (!Number.isSafeInteger(number) || /\.\d{3}$/.test(digits ?? "")))
        return undefined;
      return number >= minimum && number <= (maximum ?? number) ? number : undefined;
    },
  };
}

function matching(value: unknown, pattern: RegExp): string | undefined {
  return typeof value === "string" && pattern.test(value.trim()) ? value.trim() : undefined;
}

function strings(value: unknown): string[] | undefined {
  const list: unknown[] = Array.isArray(value) ? [...value] : [value];
  return list.every((entry): entry is string => typeof entry === "string" && entry !== "") ? list : undefined;
}
