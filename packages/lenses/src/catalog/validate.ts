import { CATEGORIES, type Lens, makeVisible, type Profile, SEVERITIES, VetdiffError } from "@vetdiff/core";
import { isRecord } from "@vetdiff/utils";

const ID = /^[a-z0-9][a-z0-9-]*$/;

/** Checks a lens from a file or from a caller, whose types may not have been checked. */
export function checkLens(value: unknown, origin = "A custom lens"): Lens {
  if (!isRecord(value)) throw fault(origin, "it is not an object", "Give a lens as { id, prompt }.");
  const id = checkId(value.id, origin);
  if (typeof value.prompt !== "string" || !value.prompt.trim()) {
    throw fault(
      origin,
      `"${id}" has no prompt`,
      "Write what to look for, what to leave alone and how to rank it.",
    );
  }
  const category = checkChoice(value, "category", CATEGORIES, origin);
  return { id, prompt: value.prompt, ...(category && { category }), ...checkDescription(value, origin) };
}

export function checkProfile(value: unknown, origin = "A custom profile"): Profile {
  const hint = 'Write it like {"lenses": ["correctness", "security"], "failOn": "medium"}.';
  if (!isRecord(value)) throw fault(origin, "it is not an object", hint);
  const id = checkId(value.id, origin);
  const { lenses } = value;
  if (!Array.isArray(lenses) || !lenses.length || !lenses.every((lens) => typeof lens === "string")) {
    throw fault(origin, "lenses must be a list of one or more lens ids", hint);
  }
  const minSeverity = checkChoice(value, "minSeverity", SEVERITIES, origin);
  const failOn = checkChoice(value, "failOn", SEVERITIES, origin);
  return {
    id,
    lenses,
    ...(minSeverity && { minSeverity }),
    ...(failOn && { failOn }),
    ...checkDescription(value, origin),
  };
}

export function fault(origin: string, problem: string, hint: string): VetdiffError {
  return new VetdiffError("INVALID_SETTINGS", makeVisible(`${origin}: ${problem}.`), { hint });
}

function checkId(id: unknown, origin: string): string {
  if (typeof id === "string" && ID.test(id)) return id;
  const hint = "Name it with lower-case letters, digits and hyphens, such as sql-migrations.";
  throw fault(origin, `${JSON.stringify(id)} cannot be an id`, hint);
}

function checkChoice<T extends string>(
  record: Record<string, unknown>,
  key: string,
  choices: readonly T[],
  origin: string,
): T | undefined {
  const value = record[key];
  if (value === undefined || value === null || value === "") return undefined;
  const choice = choices.find((each) => typeof value === "string" && each === value.toLowerCase());
  if (choice) return choice;
  throw fault(origin, `${key} is ${JSON.stringify(value)}`, `Use one of ${choices.join(", ")}.`);
}

function checkDescription(
  { description }: Record<string, unknown>,
  origin: string,
): { description?: string } {
  if (description === undefined || description === null || description === "") return {};
  if (typeof description === "string") return { description };
  throw fault(origin, "description is not text", "Put it in quotes, or remove it.");
}
