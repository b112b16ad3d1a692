import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { invalidArgument, systemCode, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { createApp } from "./http/app.js";
import { errorResponse } from "./http/errors.js";
import { openRepositories } from "./reviews/repositories.js";
import { type ReviewDefaults, Scheduler } from "./reviews/scheduler.js";

export interface ServerOptions extends ReviewDefaults {
  /** The repository to serve, or where the paths of `repositories` start. */
  cwd?: string;
  /** The folders to serve in place of `cwd`. The first is the default. */
  repositories?: readonly string[];
  /** A free one when absent. */
  port?: number;
  /** `127.0.0.1` when absent. */
  host?: string;
  /** What every request to the API must bear. Random when absent. */
  token?: string;
}

export interface RunningServer {
  /** Such as `http://127.0.0.1:4100`, with no slash at the end. */
  url: string;
  token: string;
  /** Cancels the running reviews, lets writes finish, and ends every connection. */
  close(): Promise<void>;
}

const MAX_CONNECTIONS = 1024;
// For the last events to reach the clients that are reading.
const FLUSH_MS = 1000;
const WILDCARDS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

/** Serves the API and its page until it is closed. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { cwd = ".", repositories: folders, token: given, ...rest } = options;
  const { port = 0, host = "127.0.0.1", ...defaults } = rest;
  const token = given ?? randomBytes(24).toString("base64url");
  if (!/^[\w.~+/=-]+$/.test(token))
    throw invalidArgument(
      "The token is empty, or holds a character that a header cannot carry.",
      "Use letters, digits and - _ . ~ + / =, or leave it out for a random one.",
    );
  // With an empty host, Node would listen on every address.
  if (host.trim() === "") throw invalidArgument("The host is empty.", "Give an address, such as 127.0.0.1.");
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw invalidArgument(`${port} is not a port.`, "Give a whole number up to 65535, or 0 for a free one.");

  const repositories = await openRepositories(cwd, folders, defaults.env);
  const scheduler = new Scheduler(defaults);
  const loopback = WILDCARDS[host];
  const name = isIPv6(loopback ?? host) ? `[${loopback ?? host}]` : (loopback ?? host);
  const app = createApp({ scheduler, repositories, token, name, anyAddress: loopback !== undefined });
  const server = createServer(
    getRequestListener(app.fetch, {
      overrideGlobalObjects: false,
      errorHandler: (cause) =>
        errorResponse(invalidArgument(toVetdiffError(cause).message, "Check the request's Host and path.")),
    }),
  );
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, host), "listening").catch((cause) => {
    throw cannotListen(`${host}:${port}`, cause);
  });

  let closing: Promise<void> | undefined;
  const close = async () => {
    const closed = once(server.close(), "close");
    await scheduler.close();
    const sweep = setInterval(() => server.closeIdleConnections(), 10);
    const cut = setTimeout(() => server.closeAllConnections(), FLUSH_MS);
    await closed;
    clearInterval(sweep);
    clearTimeout(cut);
  };
  const url = `http://${name}:${(server.address() as AddressInfo).port}`;
  return { url, token, close: () => (closing ??= close()) };
}

function cannotListen(address: string, cause: unknown): VetdiffError {
  if (systemCode(cause) === "EADDRINUSE")
    return new VetdiffError("BUSY", `Something else listens on ${address}.`, {
      hint: "Give another --port, or none for a free one.",
      cause,
    });
  return new VetdiffError("INVALID_ARGUMENT", `Cannot listen on ${address} (${systemCode(cause)}).`, {
    hint: "Give an address of this machine as --host, and a --port above 1023.",
    cause,
  });
}
