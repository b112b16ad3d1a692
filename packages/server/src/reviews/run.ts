import { type ReviewPlan, type SavedReview, toVetdiffError, type VetdiffError } from "@vetdiff/core";
import { type ReviewEvent, type ReviewOptions, review } from "@vetdiff/sdk";
import { EventLog } from "./event-log.js";

/** One review that this server runs, or has run. */
export class Run {
  readonly log = new EventLog();
  readonly createdAt = new Date().toISOString();
  /** Settles once the review has an id, or has ended without one. It never rejects. */
  readonly started: Promise<void>;
  /** It never rejects. */
  readonly ended: Promise<void>;
  start?: { id: string; plan: ReviewPlan };
  review?: SavedReview;
  error?: VetdiffError;
  issuesSeen = 0;
  #diff = "";
  #markStarted = () => {};
  #stop = new AbortController();

  constructor(
    readonly root: string,
    options: ReviewOptions,
  ) {
    this.started = new Promise((resolve) => {
      this.#markStarted = resolve;
    });
    this.ended = this.#run(options);
  }

  get running(): boolean {
    return !this.review && !this.error;
  }

  cancel(): Promise<void> {
    this.#stop.abort();
    return this.ended;
  }

  async #run(options: ReviewOptions): Promise<void> {
    const { signal } = this.#stop;
    try {
      const onEvent = (event: ReviewEvent) => this.#record(event);
      const result = await review({ ...options, cwd: this.root, signal, withDiff: true, onEvent });
      this.review = { ...result, project_path: this.root, diff: this.#diff };
      this.log.append({ type: "complete", review: result });
    } catch (cause) {
      this.error = toVetdiffError(cause);
      this.log.append({ type: "error", error: this.error.toJSON() });
    }
    this.#markStarted();
  }

  #record(event: ReviewEvent): void {
    // `#run` appends the last event, so that a client which receives it finds the review finished.
    if (event.type === "complete" || event.type === "error") return;
    this.log.append(event);
    if (event.type === "diff") this.#diff = event.diff;
    if (event.type === "issue") this.issuesSeen++;
    if (event.type === "start") {
      this.start = event;
      this.#markStarted();
    }
  }
}
