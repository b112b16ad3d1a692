import type { ProjectContextOptions } from "@vetdiff/context-builder";
import type {
  Change,
  Check,
  Lens,
  Model,
  ReviewEvent,
  ReviewStore,
  Rules,
  SecretScanner,
  Severity,
} from "@vetdiff/core";

/** Everything that one review needs. The engine reaches the outside only through these. */
export interface ReviewJob {
  change: Change;
  /** Null runs the checks alone. */
  model: Model | null;
  lenses: readonly Lens[];
  checks: readonly Check[];
  rules: Rules;
  limits: ReviewLimits;
  scanSecrets: SecretScanner;
  /** Redacted wherever they appear, whatever their shape: the API key, for one. */
  knownSecrets?: readonly string[];
  objective?: string;
  /** The name of the profile that chose the lenses. */
  profile?: string;
  /** Passed on to the review's own. */
  notices?: readonly string[];
  /** Where the review is saved, and the project that it is saved under. */
  saveTo?: { store: ReviewStore; projectPath: string };
  signal?: AbortSignal;
  onEvent?(event: ReviewEvent): void;
}

export interface ReviewLimits extends ProjectContextOptions {
  exclude: readonly string[];
  failOn: Severity;
  minSeverity: Severity;
  minConfidence: number;
  maxDiffBytes: number;
  /** Bytes of diff in one request. */
  maxRequestBytes: number;
  /** The whole review's budget. */
  maxTokens?: number;
  concurrency: number;
}
