import type { ServerResponse } from "node:http";
import { busy } from "./errors.js";

/** A body up to this size is never counted or refused. */
export const SMALL_BYTES = 64 * 1024;
const MAX_BYTES = 128 * 1024 ** 2;

/** The memory that large requests and answers take while they are under way. */
export class MemoryBudget {
  #bytes = 0;

  /** Counts `bytes` until the exchange is over, or refuses them. When nothing else is counted, any size is accepted. */
  hold(outgoing: ServerResponse, bytes: number): void {
    const { socket } = outgoing.req;
    if (bytes <= SMALL_BYTES || socket.destroyed) return;
    if (this.#bytes > 0 && this.#bytes + bytes > MAX_BYTES)
      throw busy("Too many large requests are under way.");
    this.#bytes += bytes;
    const release = () => {
      this.#bytes -= bytes;
      outgoing.off("close", release);
      socket.off("close", release);
      bytes = 0;
    };
    outgoing.on("close", release);
    // A pipelined response gets no `close` event when its connection ends before its turn.
    socket.on("close", release);
  }
}
