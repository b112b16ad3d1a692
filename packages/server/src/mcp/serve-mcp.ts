import type { Readable, Writable } from "node:stream";
import { VetdiffError } from "@vetdiff/core";
import type { ReviewDefaults } from "../reviews/scheduler.js";

export interface McpOptions extends ReviewDefaults {
  /** Any folder of the repository. */
  cwd?: string;
  /** The client's messages, and where to write the answers. Nothing else may write to `output`. */
  input: Readable;
  output: Writable;
  signal?: AbortSignal;
}

/** Serves an agent over MCP's stdio transport, until `input` ends or `signal` fires. Running calls are then cancelled. */
export async function serveMcp({ input, output, signal, ...defaults }: McpOptions): Promise<void> {
  const [{ createMcpServer }, { StdioServerTransport }] = await Promise.all([
    import("./tools.js"),
    import("@modelcontextprotocol/sdk/server/stdio.js"),
  ]);
  if (signal?.aborted || input.destroyed) return;
  const { server, settled } = createMcpServer(defaults);
  const closed = new Promise<void>((resolve) => {
    server.server.onclose = resolve;
  });
  let stopped = false;
  const stop = () => {
    stopped = true;
    // Closing aborts the signal of every call that is running.
    void server.close();
  };
  await server.connect(new StdioServerTransport(input, output));
  input.once("end", stop).once("close", stop);
  signal?.addEventListener("abort", stop);
  await closed;
  input.off("end", stop).off("close", stop);
  signal?.removeEventListener("abort", stop);
  await settled();
  // The transport closes by itself only when a message has outgrown its buffer.
  if (!stopped)
    throw new VetdiffError("INVALID_ARGUMENT", "The client sent an MCP message of over 10 MB.", {
      hint: "Start the server again, and send one message a line.",
    });
}
