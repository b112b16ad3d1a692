import { SEVERITIES, type Severity } from "@vetdiff/core";
import { isRecord } from "./json.js";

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

export const severity: Kind<Severity> = {
  expects: `one of ${SEVERITIES.join(", ")}`,
  schema: { enum: SEVERITIES },
  read: (value) =>
    SEVERITIES.find((each) => typeof value === "string" && each === value.trim().toLowerCase()),
};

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

export const instructions: Kind<{ paths: string[]; text: string }[]> = {
  expects: 'a list like [{"paths": ["src/db/**"], "text": "Queries take parameters."}]',
  schema: {
    type: "array",
    items: {
      type: "object",
      properties: { paths: globs.schema, text: STRING },
      required: ["paths", "text"],
      additionalProperties: false,
    },
  },
  read(value) {
    if (!Array.isArray(value)) return undefined;
    const entries = value.flatMap((entry: unknown) => {
      if (!isRecord(entry) || Object.keys(entry).length !== 2) return [];
      const paths = strings(entry.paths);
      const text = matching(entry.text, /\S/);
      return paths?.length && text ? [{ paths, text }] : [];
    });
    return entries.length === value.length ? entries : undefined;
  },
};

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
