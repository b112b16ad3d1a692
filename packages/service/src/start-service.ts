import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { invalidArgument, makeVisible, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { openContext } from "./context.js";
import type { Running, ServiceOptions } from "./options.js";
import { resolveRepositories, secretOf } from "./repositories.js";
import { createRoutes } from "./routes.js";
import { stoppable, work } from "./start-worker.js";

// Longer than a proxy keeps an idle connection, or it would send a delivery down one that is just closing.
const KEEP_ALIVE_MS = 125_000;
const REQUEST_MS = 30_000;
const DRAIN_MS = 10_000;

/** Takes the repositories' webhooks, and reviews their pull requests unless `workers` is 0. */
export async function startService(options: ServiceOptions): Promise<Running & { url: string }> {
  const { port = 8484, host = "127.0.0.1" } = options;
  const basePath = checkedPath(options.basePath ?? "");
  const repositories = resolveRepositories(options.repositories);
  for (const repository of repositories.values()) secretOf(repository, options.env);
  const context = await openContext(options, repositories);
  const listener = getRequestListener(createRoutes(context, basePath).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS }, listener);
  try {
    // An empty host would mean every address.
    await once(server.listen(port, host || "127.0.0.1"), "listening");
  } catch (cause) {
    await context.close();
    throw new VetdiffError("NETWORK_ERROR", `The service cannot listen: ${toVetdiffError(cause).message}`, {
      hint: "Choose another --port or --host.",
      cause,
    });
  }
  const { address, family, port: bound } = server.address() as AddressInfo;
  const url = `http://${family === "IPv6" ? `[${address}]` : address}:${bound}${basePath}`;
  const worker = context.workers > 0 ? work(context) : undefined;
  const webhooks = [...repositories.keys()].map((id) => `${basePath}/webhooks/${id}`);
  context.log("info", "listening", { url, webhooks, workers: context.workers });
  return { url, ...stoppable(context, (graceMs) => Promise.all([drain(server), worker?.stop(graceMs)])) };
}

/** Deliveries that have begun are stored and answered first. */
async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const late = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), "close");
  clearInterval(idle);
  clearTimeout(late);
}

function checkedPath(given: string): string {
  const path = given.replace(/\/+$/, "");
  if (/^(\/[\w~-][\w.~-]*)*$/.test(path)) return path;
  throw invalidArgument(`"${makeVisible(given)}" is not a path's prefix.`, "Pass --base-path like /vetdiff.");
}
