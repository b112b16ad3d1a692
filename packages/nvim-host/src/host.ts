// The program that the Lua layer starts, in the repository's root. Its standard streams carry msgpack-rpc.
import { Console } from "node:console";
import { toVetdiffError } from "@vetdiff/core";
import { attach } from "neovim";
import { IssueTracker } from "./issues.js";
import type { HostEvent, Reply, Request } from "./protocol.js";
import { RequestHandler } from "./requests.js";
import { Watcher } from "./watcher.js";

// One stray line on standard output would end the channel.
globalThis.console = new Console(process.stderr);
const nvim = attach({ reader: process.stdin, writer: process.stdout });
const closing = new AbortController();
const project = { cwd: process.cwd(), env: process.env };
const flags = new Set(process.argv.slice(2));
let queue: Promise<unknown> = Promise.resolve();

const watcher = new Watcher((what) => {
  // Waits for the running request, so that the request's own writes are not reported as someone else's.
  queue = queue.then(() => (what === "files" || watcher.recordsChanged()) && emit({ type: "changed", what }));
});
const issues = new IssueTracker({ ...project, signal: closing.signal }, emit, !flags.has("--no-checks"));
const handler = new RequestHandler(project, issues, watcher, flags.has("--attended"));

nvim.on("notification", (method: string, [seq, request]: [number, Request]) => {
  if (method === "request") queue = queue.then(() => answer(seq, request));
});
// What was asked for is finished even if Neovim is gone, since it may be a decision.
process.stdout.on("error", () => {});
process.stdin.on("close", finish);
for (const signal of ["SIGTERM", "SIGHUP", "SIGINT"]) process.on(signal, finish);

async function answer(seq: number, request: Request): Promise<void> {
  const changedBefore = watcher.isWatching && watcher.recordsChanged();
  const reply = await handler
    .handle(request)
    .catch((error): Reply => ({ error: toVetdiffError(error).toJSON() }));
  watcher.recordsChanged();
  emit({ type: "reply", seq, ...reply });
  if (changedBefore) emit({ type: "changed", what: "turn" });
}

function emit(event: HostEvent): void {
  if (closing.signal.aborted) return;
  // Drops the fields that are undefined. They would reach Lua as `vim.NIL`, which counts as true.
  const defined = JSON.parse(JSON.stringify(event));
  nvim.notify("nvim_exec_lua", ["require('vetdiff.host').receive(...)", [defined]]);
}

function finish(): void {
  closing.abort();
  // The process ends once its work has, so that an aborted review tidies up. The last requests may still be
  // on their way through the decoder.
  setTimeout(() => process.stdin.destroy(), 50).unref();
  setTimeout(() => queue.then(() => process.exit(0)), 5000).unref();
}
