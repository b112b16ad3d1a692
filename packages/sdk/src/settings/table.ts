import type { Kind } from "./kinds.js";
import * as kinds from "./kinds.js";
import type { ResolvedSettings, SettingKey } from "./model.js";

export interface Entry<T = unknown> {
  kind: Kind<T>;
  default?: T;
  /** The name of its variable, after the prefix. */
  variable?: string;
  /** Named in errors, since a given value usually comes from there. */
  flag?: string;
  /** It decides where the code goes, so no file that a commit can change may supply it. */
  personal?: true;
  /** It names a program to run, so no file of the project may supply it, tracked or not. */
  command?: true;
  description: string;
}

type Table = {
  [K in SettingKey]: Entry<NonNullable<ResolvedSettings[K]>> &
    (undefined extends ResolvedSettings[K] ? unknown : { default: unknown });
};

/** The first beats the second. */
export const PREFIXES = ["AI_REVIEW_", "AGENT_PRECOMMIT_"] as const;

/** Variables that are read elsewhere, and so are not misspellings. */
export const OTHER_VARIABLES = [
  "CONFIG_DIR",
  "DEBUG",
  "INSIDE_AGENT",
  "DAILY_TOKENS",
  "SERVE_TOKEN",
  "SERVICE_TOKEN",
  "WEBHOOK_SECRET",
  "REDIS_URL",
];

// biome-ignore format: one setting a row reads as the table that it is
const TABLE: Table = {
  model: { kind: kinds.name, variable: "MODEL",
    description: "The model's id, as its server knows it." },
  apiKey: { kind: kinds.key, variable: "OPENAI_KEY", personal: true,
    description: "The key for the model's server." },
  baseUrl: { kind: kinds.url, default: "https://api.openai.com/v1", variable: "OPENAI_BASE_URL", personal: true,
    description: "An OpenAI-compatible server." },
  extraParams: { kind: kinds.object, default: {}, variable: "EXTRA_PARAMS", personal: true,
    description: "Added to the body of every request." },
  agent: { kind: kinds.command, variable: "AGENT", personal: true, command: true,
    description: "An agent CLI to use as the model: claude, codex, gemini, or a command that reads the prompt on stdin." },
  effort: { kind: kinds.oneOf(["low", "medium", "high"]), default: "medium", variable: "EFFORT", flag: "--effort",
    description: "low is one pass, medium allows tools, and high adds a second look and a check of each issue." },
  cache: { kind: kinds.toggle, default: true, variable: "CACHE", flag: "--no-cache",
    description: "Whether earlier answers are reused." },
  timeoutSeconds: { kind: kinds.seconds, default: 600, variable: "TIMEOUT_SECONDS",
    description: "How long one request may take." },
  concurrency: { kind: kinds.whole("requests", 1, 256), default: 8, variable: "CONCURRENCY",
    description: "How many requests run at once." },
  maxTokens: { kind: kinds.whole("tokens", 1), variable: "MAX_TOKENS", flag: "--max-tokens",
    description: "The token budget of a whole review." },
  maxDiffBytes: { kind: kinds.whole("bytes", 1), default: 8 * 1024 ** 2, variable: "MAX_DIFF_BYTES", flag: "--max-diff-bytes",
    description: "A larger diff is refused." },
  maxRequestBytes: { kind: kinds.whole("bytes", 256, 512 * 1024), default: 128 * 1024, variable: "MAX_REQUEST_BYTES",
    description: "The most bytes of diff in one request. A larger change is split." },
  maxContextBytes: { kind: kinds.whole("bytes", 0), default: 200 * 1024, variable: "MAX_CONTEXT_BYTES",
    description: "The most bytes of project context." },
  maxCodeContextBytes: { kind: kinds.whole("bytes", 0), default: 40 * 1024, variable: "MAX_CODE_CONTEXT_BYTES",
    description: "The most bytes of code shown beside the diff. 0 sends none." },
  manifestIfTrackedBytesUnder: { kind: kinds.whole("bytes", 0), default: 0, variable: "MANIFEST_IF_TRACKED_BYTES_UNDER",
    description: "Sends a list of the tracked files when together they are smaller than this. 0 means never." },
  manifestMaxFraction: { kind: kinds.fraction, default: 0.5, variable: "MANIFEST_MAX_FRACTION",
    description: "The share of maxContextBytes that the list of tracked files may take." },
  lenses: { kind: kinds.ids, variable: "LENSES", flag: "--lens",
    description: "The lenses to review with. Otherwise the profile's, or correctness." },
  profile: { kind: kinds.name, variable: "PROFILE", flag: "--profile",
    description: "A named set of lenses and thresholds: quick, strict, security, performance or your own." },
  failOn: { kind: kinds.severity, variable: "FAIL_ON", flag: "--fail-on",
    description: "An issue at least this severe fails the review. Otherwise the profile's, or high." },
  minSeverity: { kind: kinds.severity, variable: "MIN_SEVERITY", flag: "--min-severity",
    description: "Hides milder issues, unless they fail the review." },
  minConfidence: { kind: kinds.fraction, default: 0, variable: "MIN_CONFIDENCE",
    description: "Hides issues with a lower confidence." },
  exclude: { kind: kinds.globs, default: [],
    description: "Globs of files that no model reviews." },
  projectContext: { kind: kinds.globs, default: [], flag: "--project-context",
    description: "Globs of tracked files to send as context, in this order." },
  instructions: { kind: kinds.instructions, default: [],
    description: "Instructions for the files that match paths." },
  checks: { kind: kinds.checkLevels, default: {},
    description: "Turns checks off, or gives their issues another severity, by their ids." },
  overrides: { kind: kinds.overrides, default: [],
    description: "The same as checks, for the files that match paths. The last one that matches wins." },
};

/** Every setting. Reading, validation, trust and the JSON Schema all follow from this list. */
export const SETTINGS = Object.entries(TABLE) as [SettingKey, Entry][];
