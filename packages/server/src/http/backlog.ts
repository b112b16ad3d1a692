import type { ServerResponse } from "node:http";
import { Refusal } from "./errors.js";

/** No more than this is ever refused for want of room. */
export const SMALL_BYTES = 64 * 1024;
const MAX_BYTES = 128 * 1024 ** 2;

/** The memory that large requests and answers take while they are under way. */
export class Backlog {
  #bytes = 0;

  /** Counts `bytes` until the exchange is over, or refuses them. One alone may be of any size. */
  hold(outgoing: ServerResponse, bytes: number): void {
    const { socket } = outgoing.req;
    if (bytes <= SMALL_BYTES || socket.destroyed) return;
    if (this.#bytes > 0 && this.#bytes + bytes > MAX_BYTES)
      throw new Refusal(
        429,
        "BUSY",
        "Too many large requests are under way.",
        "Try again when one has ended.",
      );
    this.#bytes += bytes;
    const release = () => {
      this.#bytes -= bytes;
      outgoing.off("close", release);
      socket.off("close", release);
      bytes = 0;
    };
    outgoing.on("close", release);
    // An answer that waits behind another on its connection does not hear of that connection's end.
    socket.on("close", release);
  }
}
