import {
  CATEGORIES,
  type ChangeSpec,
  type Lens,
  type Model,
  type ReviewCache,
  type ReviewEvent,
  type ReviewStore,
  SEVERITIES,
  VetdiffError,
} from "@vetdiff/core";
import type { ProjectOptions } from "../project/open.js";
import type { Settings } from "../settings/model.js";
import type { Connection } from "./connection.js";
import type { Check } from "./custom-check.js";

export interface ReviewOptions extends ProjectOptions {
  /** The staged changes when absent. */
  change?: ChangeSpec;
  /** Narrows the change to these files, folders or globs, from `cwd` or else from the repository's root. */
  files?: readonly string[];
  /** What the change is meant to do. */
  objective?: string;
  /** Ids of lenses, or lenses of your own. */
  lenses?: readonly (string | Lens)[];
  profile?: string;
  /** Checks of your own, run beside the built-in ones. One with a built-in's id replaces it. */
  checks?: readonly Check[];
  /** Runs the checks alone, even when a model is configured. */
  local?: boolean;
  /** Makes it an error that no model is configured. */
  requireModel?: boolean;
  /**
   * Reviews as a local hook does: rule files that the change edits are read from its base, even when it is not
   * committed yet, and dismissals that were made on this machine count at once.
   */
  gate?: boolean;
  /** Skips the review, without reading anything, outside an agent's sandbox. */
  sandboxOnly?: boolean;
  /** Used in place of the configured model. */
  model?: Model;
  /** These beat the environment and the settings files. */
  settings?: Settings;
  /** With false, nothing is saved, and the cache is neither read nor written. */
  store?: boolean;
  /** Adds a `diff` event after `start`, for showing issues on their lines as they arrive. */
  withDiff?: boolean;
  onEvent?(event: ReviewEvent): void;
}

/** What is left to say once the change and the rules are loaded. */
export interface ReviewChangeOptions
  extends Omit<
    ReviewOptions,
    "cwd" | "env" | "change" | "files" | "lenses" | "profile" | "gate" | "sandboxOnly"
  > {
  /** In place of the one that `loadConnection` would give. */
  connection?: Connection;
  /** In place of the repository's own. */
  cache?: ReviewCache;
  /** In place of the project's own store. `projectPath` is saved with the review. */
  saveTo?: { store: ReviewStore; projectPath: string };
  /** Nobody is watching the review, so a bare issue id on the command line does not refer to it. */
  background?: boolean;
  /** Redacted wherever they appear, such as a forge's token. */
  knownSecrets?: readonly string[];
  /** Leaves the address of the model's server out of errors, for a result that outsiders read. */
  hideModelAddress?: boolean;
  /** Reviews a new file even if it says that it is generated. */
  distrustMarkers?: boolean;
}

const CHANGE_KEYS: Record<ChangeSpec["kind"], readonly string[]> = {
  staged: [],
  unstaged: [],
  all: [],
  turn: [],
  base: ["ref"],
  range: ["old", "new"],
  diff: ["diff"],
};

/** Throws `INVALID_ARGUMENT` for what the types would have caught, for callers in plain JavaScript. */
export function checkReviewOptions(options: ReviewOptions): void {
  const { change, model, checks = [] } = options;
  const expect = (holds: boolean, what: string, hint: string): void => {
    if (!holds) throw new VetdiffError("INVALID_ARGUMENT", `${what}.`, { hint });
  };
  if (change !== undefined) {
    const kinds = Object.keys(CHANGE_KEYS);
    expect(
      kinds.includes(change?.kind),
      "`change` has no known kind",
      `Pass { kind }, with one of ${kinds.join(", ")}.`,
    );
    for (const key of CHANGE_KEYS[change.kind]) {
      const value: unknown = Reflect.get(change, key);
      const valid = typeof value === "string" || (key === "diff" && value instanceof Uint8Array);
      expect(valid, `A change of kind "${change.kind}" needs \`${key}\``, `Pass \`${key}\` as a string.`);
    }
  }
  for (const key of ["files", "lenses", "checks"] as const) {
    expect(Array.isArray(options[key] ?? []), `\`${key}\` is not a list`, "Pass an array.");
  }
  expect(
    model === undefined || (typeof model?.complete === "function" && typeof model.id === "string"),
    "`model` is not an object with `id` and `complete`",
    "To name a model, pass `settings: { model }`.",
  );
  expect(
    !(options.local && options.requireModel),
    "A review cannot be local and require a model",
    "Drop one of the two.",
  );
  for (const check of checks) {
    const ranked = SEVERITIES.includes(check?.severity) && CATEGORIES.includes(check.category);
    expect(
      ranked && /^[a-z0-9][a-z0-9-]*$/.test(check.id ?? "") && typeof check.run === "function",
      `The check "${check?.id}" is malformed`,
      "A check needs an id of lower-case letters, digits and hyphens, a severity, a category and `run`.",
    );
  }
}
