import { throwIfAborted, VetdiffError } from "@vetdiff/core";
import { basicAuthorization, createFetch } from "@vetdiff/system";
import { isRecord } from "@vetdiff/utils";
import type { IdeOptions } from "./options.js";
import { timeoutOf } from "./wait.js";

export interface ConnectOptions extends IdeOptions {
  /** The IDE's debugging port, or its http or ws URL: port 9222 on loopback when absent. */
  cdp?: string;
  /** Allows an address that is not on loopback. */
  allowRemote?: boolean;
  /** A part of the window's title or folder, or its number in the error that lists them. */
  window?: string;
  /** Among several windows, the one whose folder holds this one or lies in it. */
  cwd?: string;
}

export function parseEndpoint(cdp = "9222"): URL {
  const text = /^\d+$/.test(cdp) ? `http://127.0.0.1:${cdp}` : cdp.includes("://") ? cdp : `http://${cdp}`;
  if (URL.canParse(text) && /^(http|ws)s?:$/.test(new URL(text).protocol)) return new URL(text);
  throw new VetdiffError("INVALID_ARGUMENT", "The IDE's address is neither a port nor an http or ws URL.", {
    hint: "Pass --cdp 9222, or --cdp http://127.0.0.1:9222.",
  });
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** The WebSocket address to attach to. It is asked for here, so that it is checked before it is used. */
export async function findSocket(endpoint: URL, options: ConnectOptions): Promise<URL> {
  const check = (url: URL, what: string) => {
    if (options.allowRemote || isLoopback(url)) return url;
    throw new VetdiffError("IDE_NOT_LOCAL", `${what} ${url.host}, which is not on this machine's loopback.`, {
      hint: "A debugging port has no password, so prefer an SSH tunnel. --allow-remote connects all the same.",
    });
  };
  check(endpoint, "The IDE's address is");
  if (endpoint.protocol.startsWith("ws")) return endpoint;
  const timeout = timeoutOf(options);
  const version = await askVersion(endpoint, timeout, options.signal).catch((cause: unknown) => {
    throwIfAborted(options.signal);
    throw noIde(endpoint, cause);
  });
  const socket = isRecord(version) ? String(version.webSocketDebuggerUrl) : "";
  if (!/^wss?:/.test(socket) || !URL.canParse(socket)) throw noIde(endpoint);
  return check(new URL(socket), `${endpoint.host} sends its clients to`);
}

export function noIde({ host, port }: URL, cause?: unknown): VetdiffError {
  return new VetdiffError("IDE_UNREACHABLE", `No IDE answers at ${host}.`, {
    hint: `Quit the IDE wholly, and start it with a debugging port: \`code --remote-debugging-port=${port || 9222}\` (or cursor, or antigravity). --cdp names another port.`,
    cause,
  });
}

/** Uses no proxy. */
async function askVersion(endpoint: URL, timeoutMs: number, given?: AbortSignal): Promise<unknown> {
  const url = new URL(endpoint.origin + endpoint.pathname + endpoint.search);
  const authorization = basicAuthorization(endpoint);
  url.pathname = url.pathname.replace(/\/?$/, "/json/version");
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(new Error("It did not answer in time.")), timeoutMs);
  try {
    const signal = AbortSignal.any([timeout.signal, ...(given ? [given] : [])]);
    return await (
      await createFetch({ env: {} })(url, { signal, headers: authorization ? { authorization } : {} })
    ).json();
  } finally {
    clearTimeout(timer);
  }
}
