import { toVetdiffError } from "@vetdiff/core";
import type { ProjectOptions, ReviewOptions } from "@vetdiff/sdk";
import { newState, type State } from "./state.js";
import { Highlighter } from "./text/highlighter.js";

// Issues come by the hundred from one answer, and deserve one frame between them.
const FRAME_MS = 16;

/** The interface's state, and the work that it has under way. */
export class Session {
  readonly state: State;
  readonly highlighter = new Highlighter(() => this.updateSoon(() => {}));
  /** For the calls that write. It has no signal, since quitting lets them end. */
  readonly project: ProjectOptions;
  /** Keys that were pressed while it was busy. */
  waiting: (() => void)[] = [];
  pasting = false;
  interrupted = false;
  private readonly closing = new AbortController();
  readonly closed = this.closing.signal;
  private readonly listeners = new Set<() => void>();
  private readonly tasks = new Set<Promise<void>>();
  private queue = Promise.resolve();
  private queued = 0;
  private frames = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    public options: ReviewOptions,
    size: { width: number; height: number },
  ) {
    this.state = newState(size);
    this.project = { cwd: options.cwd, env: options.env };
  }

  readonly version = (): number => this.frames;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  update(change: (state: State) => unknown): void {
    change(this.state);
    clearTimeout(this.timer);
    this.timer = undefined;
    this.frames++;
    for (const listener of this.listeners) listener();
  }

  updateSoon(change: (state: State) => unknown): void {
    change(this.state);
    this.timer ??= setTimeout(() => this.update(() => {}), FRAME_MS).unref();
  }

  say(tone: "done" | "note", text: string, hint?: string): void {
    this.state.message = { tone, text, hint };
  }

  fail(cause: unknown): void {
    const { message, hint } = toVetdiffError(cause);
    // They were typed in the belief that this would succeed.
    this.waiting = [];
    this.state.message = { tone: "error", text: message, hint };
  }

  /** Runs long work, which leaves the keys alive. */
  background(work: () => Promise<unknown>): Promise<void> {
    const task: Promise<void> = work()
      .catch((cause) => this.fail(cause))
      .then(() => this.update(() => this.tasks.delete(task)));
    this.tasks.add(task);
    return task;
  }

  /** Runs short work, one at a time. Keys wait for it, so that each acts on what the last one left. */
  perform(label: string, work: () => Promise<unknown>): void {
    this.state.busy = label;
    this.queued++;
    const earlier = this.queue;
    this.queue = this.background(() => earlier.then(work)).then(() => {
      if (--this.queued === 0) this.update((state) => Object.assign(state, { busy: null }));
      while (!this.state.busy && !this.closed.aborted && this.waiting.length > 0) this.waiting.shift()?.();
    });
  }

  close(interrupted: boolean): void {
    if (this.closed.aborted) return;
    this.interrupted = interrupted;
    this.closing.abort();
    this.state.run.stop.abort();
  }

  async settled(): Promise<void> {
    while (this.tasks.size > 0) await Promise.all(this.tasks);
  }
}
