import type { ReviewEvent } from "@vetdiff/core";
import { compactJson } from "@vetdiff/reporters";

const HEARTBEAT = Buffer.from(": still here\n\n");

/**
 * A review's events as SSE frames, each encoded once. A reader is only a position in it, so a slow one
 * costs no memory and holds up nobody.
 */
export class EventLog {
  bytes = 0;
  #frames: Uint8Array[] = [];
  #ended = false;
  #waiting = new Set<() => void>();
  readonly #skipped: number;

  /** The ids count up from `skipped` + 1. */
  constructor(skipped = 0) {
    this.#skipped = skipped;
  }

  append(event: ReviewEvent): void {
    if (this.#ended) return;
    const id = this.#skipped + this.#frames.length + 1;
    const frame = Buffer.from(`id: ${id}\nevent: ${event.type}\ndata: ${compactJson(event)}\n\n`);
    this.#frames.push(frame);
    this.bytes += frame.length;
    this.#ended = event.type === "complete" || event.type === "error";
    for (const wake of this.#waiting) wake();
  }

  /** The frames after the id `after`, as fast as they are taken, with a comment after each silence. */
  read(after: number, heartbeatMs: number): ReadableStream<Uint8Array> {
    let next = Math.max(0, after - this.#skipped);
    let cancelled = false;
    let stopWaiting = () => {};
    const pull = async (reader: ReadableStreamDefaultController<Uint8Array>) => {
      if (next >= this.#frames.length && !this.#ended) {
        await new Promise<void>((resolve) => {
          const timer = setTimeout(() => stopWaiting(), heartbeatMs);
          stopWaiting = () => {
            clearTimeout(timer);
            this.#waiting.delete(stopWaiting);
            resolve();
          };
          this.#waiting.add(stopWaiting);
        });
      }
      if (cancelled) return;
      const frame = this.#frames[next];
      if (frame) next++;
      if (!frame && this.#ended) reader.close();
      else reader.enqueue(frame ?? HEARTBEAT);
    };
    const cancel = () => {
      cancelled = true;
      stopWaiting();
    };
    return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
  }
}
