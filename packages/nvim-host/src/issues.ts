import type { ChangedFile, Issue, Review } from "@vetdiff/core";
import { toVetdiffError } from "@vetdiff/core";
import { type ProjectOptions, review } from "@vetdiff/sdk";
import { plural } from "@vetdiff/utils";
import { type PinnedIssue, patchInPlace, pinIssues, placeIssues } from "./place-issues.js";
import type { HostEvent, PlacedIssue } from "./protocol.js";

// The checks wait for a pause, since parsing would hold up the next decision.
const PAUSE_MS = 150;

/** Reviews the pending hunks in the background, and keeps the issues on them as they are decided. */
export class IssueTracker {
  private files: readonly ChangedFile[] = [];
  private fromChecks: PinnedIssue[] = [];
  private fromModel: PinnedIssue[] = [];
  private checked = "";
  private checking: AbortController | undefined;
  private isAsking = false;
  private lastWarning = "";

  constructor(
    private readonly project: ProjectOptions & { signal: AbortSignal },
    private readonly emit: (event: HostEvent) => void,
  ) {}

  /** Takes the hunks as they are now, and has the checks read them if they are new. */
  follow(files: readonly ChangedFile[], runChecks: boolean): void {
    this.files = files;
    this.publish();
    const ids = idsOf(files);
    if (!runChecks || ids === this.checked) return;
    this.checked = ids;
    this.checking?.abort();
    this.checking = new AbortController();
    const signal = AbortSignal.any([this.checking.signal, this.project.signal]);
    if (files.length > 0) setTimeout(() => signal.aborted || this.check(files, signal), PAUSE_MS).unref();
  }

  /** An issue's fix, for the place where its lines now are. */
  fixFor(fingerprint: string): { patch: string; label: string } | null {
    const pin = [...this.fromChecks, ...this.fromModel].find(
      ({ issue }) => issue.fingerprint === fingerprint,
    );
    const patch = pin && patchInPlace(pin, this.files);
    return pin && patch ? { patch, label: pin.issue.id } : null;
  }

  /** Returns at once. What the model finds comes as events. */
  askModel(): void {
    if (this.isAsking) return;
    this.isAsking = true;
    const { files } = this;
    const early: Issue[] = [];
    const show = (issues: readonly Issue[]) => {
      this.fromModel = pinIssues(
        issues.filter(({ origin }) => origin === "lens"),
        files,
      );
      this.publish();
    };
    this.emit({ type: "model", state: "running", text: "The model is reading the pending hunks." });
    review({
      ...this.project,
      change: { kind: "turn" },
      requireModel: true,
      onEvent(event) {
        if (event.type === "issue" && early.push(event.issue)) show(early);
      },
    })
      .then((result) => {
        show(result.issues);
        this.emit({ type: "model", state: result.error ? "failed" : "done", text: outcomeOf(result) });
      })
      .catch((error: unknown) => this.emit({ type: "model", state: "failed", text: describe(error) }))
      .finally(() => {
        this.isAsking = false;
      });
  }

  private async check(files: readonly ChangedFile[], signal: AbortSignal): Promise<void> {
    try {
      // Not saved, or every decision would push a review that was paid for out of the history.
      const result = await review({
        ...this.project,
        signal,
        change: { kind: "turn" },
        local: true,
        store: false,
      });
      if (signal.aborted) return;
      this.fromChecks = pinIssues(result.issues, files);
      this.publish();
      if (result.error) this.warn(`The checks did not read everything: ${result.error.message}`);
    } catch (error) {
      if (!signal.aborted) this.warn(`The checks did not run: ${describe(error)}`);
    }
  }

  private warn(text: string): void {
    if (text !== this.lastWarning) this.emit({ type: "warning", text });
    this.lastWarning = text;
  }

  private publish(): void {
    const issues: PlacedIssue[] = placeIssues([...this.fromChecks, ...this.fromModel], this.files);
    this.emit({ type: "issues", issues });
  }
}

function idsOf(files: readonly ChangedFile[]): string {
  return files.flatMap(({ hunks }) => hunks.map(({ id }) => id)).join();
}

function outcomeOf({ issues, error, coverage, verdict }: Review): string {
  if (verdict === "skipped") return "There is nothing for the model to read.";
  const found = plural(issues.filter(({ origin }) => origin === "lens").length, "issue");
  if (!error) return `The model found ${found}.`;
  const unread = plural(coverage.filter(({ status }) => status === "failed").length, "file");
  return `The model did not read ${unread}, and found ${found} so far. ${error.message} ${error.hint}`;
}

function describe(error: unknown): string {
  const { message, hint } = toVetdiffError(error);
  return `${message} ${hint}`;
}
