import { VetdiffError } from "@vetdiff/core";
import * as z from "zod/mini";
import { type IdeName, type IdeOverrides, type IdeProfile, PROFILES } from "./profiles.js";

export interface IdeOptions {
  /** The profile to use. When absent, the first whose panel is there. */
  ide?: IdeName;
  overrides?: IdeOverrides;
  /** The longest wait for any one thing, in milliseconds: 15,000 when absent. */
  timeout?: number;
  signal?: AbortSignal;
}

export type Profile = IdeProfile & { name: IdeName };

/** The profiles to try, in order. */
export function profilesOf({ ide, overrides = {} }: IdeOptions): Profile[] {
  const names = Object.keys(PROFILES) as IdeName[];
  if (ide !== undefined && !names.includes(ide)) {
    throw new VetdiffError("INVALID_ARGUMENT", `There is no profile for the IDE "${ide}".`, {
      hint: `Choose one of ${names.join(", ")}.`,
    });
  }
  const checked = checkOverrides(overrides, "`overrides`");
  return (ide ? [ide] : names).map((name) => ({ ...PROFILES[name], ...checked[name], name }));
}

export function checkOverrides(data: unknown, source: string): IdeOverrides {
  const keys = Object.keys(PROFILES.generic);
  const profile = z.partialRecord(z.enum(keys), z.array(z.string().check(z.regex(/\S/))));
  const result = z.partialRecord(z.enum(Object.keys(PROFILES)), profile).safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const unknownKey = issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const path = [...(issue?.path ?? []), ...unknownKey];
  throw new VetdiffError("INVALID_SETTINGS", `${source} is not valid at ${path.join(".") || "the top"}.`, {
    hint: `Write {"vscode": {"panel": [".a-selector"]}}. The profiles are ${Object.keys(PROFILES).join(", ")}, and their lists are ${keys.join(", ")}.`,
  });
}
