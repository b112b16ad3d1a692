import type { Severity } from "@vetdiff/core";
import type * as z from "zod/mini";
import type { settingsSchema } from "./table.js";

type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;
type Input = z.input<typeof settingsSchema>;

/**
 * How to review: the keys of `config.json`, which docs/settings.md describes. `undefined` leaves a setting to the
 * environment and the settings files. A number may be given as its digits, as it comes from a command line.
 * `agent` is run as a command, so never pass on text that you do not trust.
 */
export type Settings = { [K in keyof Input]: DeepReadonly<Input[K]> };

/** `Settings` after every source was read, with the defaults filled in. `agent` is set only when it is the model. */
export type ResolvedSettings = z.output<typeof settingsSchema>;

export type SettingKey = keyof Settings;
export type CheckLevel = Severity | "off";
