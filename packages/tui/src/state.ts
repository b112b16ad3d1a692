import { isAtLeast, type ReviewPlan, SEVERITIES } from "@vetdiff/core";
import type {
  ChangedFile,
  ChangeSpec,
  Changes,
  ErrorInfo,
  Issue,
  PendingHunk,
  Review,
  Severity,
} from "@vetdiff/sdk";
import { type Document, documentOf, type HunkDocument } from "./document.js";

/** One review, as far as its events have come. */
export interface Run {
  /** Null for a saved review that cannot be repeated, such as one of a branch or a patch. */
  change: ChangeSpec | null;
  stop: AbortController;
  plan: ReviewPlan | null;
  lenses: Map<string, "running" | "done" | "failed">;
  progress: { done: number; total: number; elapsed_ms: number } | null;
  /** The latest retry or notice. */
  lastNotice: string;
  document: Document;
  issues: Issue[];
  /** What has been done about issues, by id. */
  marks: Map<string, "applied" | "ignored">;
  explaining: Set<string>;
  review: Review | null;
  error: ErrorInfo | null;
}

export interface HunkItem {
  file: ChangedFile;
  hunk: PendingHunk;
  /** Made when it is first shown. */
  document?: HunkDocument;
}

export interface Prompt {
  question: string;
  /** What has been typed, or null for a question of yes or no. */
  text: string | null;
  submit(text: string): void;
}

/** Something that `u` can take back. */
export type Step =
  | { action: "dismiss"; issue: string; afterUndo(): void }
  | { action: "apply" | "accept" | "reject"; id: string; afterUndo(): void };

export interface State {
  width: number;
  height: number;
  view: "issues" | "hunks";
  /** What covers the view. */
  page: "details" | "overview" | "help" | null;
  pageTop: number;
  run: Run;
  /** The selected issue's id. Null selects the first, even as new issues arrive above it. */
  issue: string | null;
  filter: Severity;
  changes: Changes | null;
  hunks: HunkItem[];
  hunk: number;
  /** No key has been pressed since the turn's review began, so the selection may move to its most severe issue. */
  untouched: boolean;
  /** With a null `top`, the diff follows the selection. */
  scroll: { top: number | null; left: number };
  query: string;
  prompt: Prompt | null;
  message: { text: string; hint?: string; tone: "done" | "note" | "error" } | null;
  /** What is under way, during which keys wait. */
  busy: string | null;
  steps: Step[];
}

export function newState(size: { width: number; height: number }): State {
  return {
    ...size,
    view: "issues",
    page: null,
    pageTop: 0,
    run: newRun(null),
    issue: null,
    filter: "nit",
    changes: null,
    hunks: [],
    hunk: 0,
    untouched: false,
    scroll: { top: null, left: 0 },
    query: "",
    prompt: null,
    message: null,
    busy: null,
    steps: [],
  };
}

export function newRun(change: ChangeSpec | null): Run {
  return {
    change,
    stop: new AbortController(),
    plan: null,
    lenses: new Map(),
    progress: null,
    lastNotice: "",
    document: documentOf([]),
    issues: [],
    marks: new Map(),
    explaining: new Set(),
    review: null,
    error: null,
  };
}

/** The filter never hides an issue that blocks. */
export function shownIssues({ run, filter }: State): Issue[] {
  const failOn = run.review?.fail_on ?? filter;
  return run.issues.filter(({ severity }) => isAtLeast(severity, filter) || isAtLeast(severity, failOn));
}

export function selectedIssue(state: State): Issue | undefined {
  const issues = shownIssues(state);
  return issues.find(({ id }) => id === state.issue) ?? issues[0];
}

/** The hunk's issues in full, where the review on show has them. */
export function issuesOfHunk({ run }: State, { hunk }: HunkItem): Issue[] {
  const wanted = new Set(hunk.issues.map(({ fingerprint }) => fingerprint));
  return run.issues.filter(({ fingerprint }) => wanted.has(fingerprint));
}

/** A sort key: 0 for a hunk with a blocker, and the highest for one with no issue. */
export function rankOf({ hunk }: HunkItem): number {
  return Math.min(SEVERITIES.length, ...hunk.issues.map(({ severity }) => SEVERITIES.indexOf(severity)));
}

export function followSelection(state: State): void {
  state.scroll = { top: null, left: 0 };
  state.pageTop = 0;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}
