import type { Severity } from "@vetdiff/core";

/**
 * How to review. Every setting is optional, and `undefined` leaves it to the environment and the settings
 * files. A number may be given as its digits, as it comes from a command line.
 */
export interface Settings {
  /** The model's id, as its server knows it. */
  model?: string;
  /** The key for the model's server. A server on loopback needs none. */
  apiKey?: string;
  /** An OpenAI-compatible server. Default: `https://api.openai.com/v1`. */
  baseUrl?: string;
  /** Added to the body of every request, such as `{ temperature: 0 }`. */
  extraParams?: Record<string, unknown>;
  /**
   * An agent CLI to use as the model: `claude`, `codex`, `gemini`, or a command line that reads the prompt
   * on stdin and prints the answer. It is run, so never pass on text that you do not trust.
   */
  agent?: string;
  /** `low` is one pass, `medium` allows tools, `high` adds a second look and a check. Default: `medium`. */
  effort?: "low" | "medium" | "high";
  /** Whether earlier answers are reused. Default: true. */
  cache?: boolean;
  /** How long one request may take. Default: 600. */
  timeoutSeconds?: number | string;
  /** How many requests run at once. Default: 8. */
  concurrency?: number | string;
  /** The token budget of a whole review. Default: none. */
  maxTokens?: number | string;
  /** A larger diff is refused. Default: 8 MiB. */
  maxDiffBytes?: number | string;
  /** The most bytes of diff in one request. Default: 128 KiB; at most 512 KiB. */
  maxRequestBytes?: number | string;
  /** The most bytes of project context. Default: 200 KiB. */
  maxContextBytes?: number | string;
  /** The most bytes of code shown beside the diff. Default: 40 KiB; 0 sends none. */
  maxCodeContextBytes?: number | string;
  /** Sends a list of the tracked files when together they are smaller than this. Default: 0, never. */
  manifestIfTrackedBytesUnder?: number | string;
  /** The share of `maxContextBytes` that this list may take. Default: 0.5. */
  manifestMaxFraction?: number | string;
  /** Lens ids. Default: the profile's, or else `correctness`. */
  lenses?: readonly string[];
  /** A named set of lenses and thresholds. */
  profile?: string;
  /** An issue at least this severe fails the review. Default: the profile's, or else `high`. */
  failOn?: Severity;
  /** Hides milder issues, unless they fail the review. Default: the profile's, or else all are shown. */
  minSeverity?: Severity;
  /** Hides issues with a lower confidence, from 0 to 1. Default: 0. */
  minConfidence?: number | string;
  /** Globs of files that no model reviews. */
  exclude?: readonly string[];
  /** Globs of tracked files to send as context, in this order. */
  projectContext?: readonly string[];
  /** Instructions for the files that match `paths`. */
  instructions?: readonly { paths: string | readonly string[]; text: string }[];
  /** Turns checks off, or gives their issues another severity, by their ids. */
  checks?: Readonly<Record<string, CheckLevel>>;
  /** The same for the files that match `paths`. The last one that matches wins. */
  overrides?: readonly { paths: string | readonly string[]; checks: Readonly<Record<string, CheckLevel>> }[];
}

export type CheckLevel = Severity | "off";

/** `Settings` after every source was read, with the defaults filled in. */
export interface ResolvedSettings {
  model?: string;
  apiKey?: string;
  baseUrl: string;
  extraParams: Record<string, unknown>;
  /** Set only when the agent is the model. `model` is then the agent's own. */
  agent?: string;
  effort: "low" | "medium" | "high";
  cache: boolean;
  timeoutSeconds: number;
  concurrency: number;
  maxTokens?: number;
  maxDiffBytes: number;
  maxRequestBytes: number;
  maxContextBytes: number;
  maxCodeContextBytes: number;
  manifestIfTrackedBytesUnder: number;
  manifestMaxFraction: number;
  lenses?: string[];
  profile?: string;
  failOn?: Severity;
  minSeverity?: Severity;
  minConfidence: number;
  exclude: string[];
  projectContext: string[];
  instructions: { paths: string[]; text: string }[];
  checks: Record<string, CheckLevel>;
  overrides: { paths: string[]; checks: Record<string, CheckLevel> }[];
}

export type SettingKey = keyof Settings;
