import type { ReviewOptions, Settings, Severity } from "@vetdiff/sdk";
import type { Host } from "./host.js";

/** The flags that every command that reviews shares. */
export interface HowFlags {
  objective?: string;
  lens?: string[];
  profile?: string;
  projectContext?: string[];
  local?: boolean;
  requireModel?: boolean;
  preview?: boolean;
  sandboxOnly?: boolean;
  failOn?: Severity;
  minSeverity?: Severity;
  maxDiffBytes?: number;
  maxTokens?: number;
  effort?: Settings["effort"];
  cache?: boolean;
  verbose?: boolean;
}

export function reviewOptionsOf({ cwd, env, signal }: Host, flags: HowFlags): ReviewOptions {
  const { objective, lens: lenses, profile, local, requireModel, sandboxOnly } = flags;
  const { projectContext, failOn, minSeverity, maxDiffBytes, maxTokens, effort } = flags;
  // Commander makes it true when the flag is absent, which would hide the setting.
  const cache = flags.cache === false ? false : undefined;
  const settings = { projectContext, failOn, minSeverity, maxDiffBytes, maxTokens, effort, cache };
  return { cwd, env, signal, objective, lenses, profile, local, requireModel, sandboxOnly, settings };
}
