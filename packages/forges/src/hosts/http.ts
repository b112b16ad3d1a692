import { setTimeout as sleep } from "node:timers/promises";
import { makeVisible, throwIfAborted, VetdiffError } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";
import type { ForgeOptions } from "../forge.js";

const TIMEOUT_MS = 60_000;
const MAX_TRIES = 4;
const MAX_WAIT_MS = 120_000;

/** A refusal by a host, which an adapter may know what to do about. */
export class HostError extends VetdiffError {
  constructor(
    readonly status: number,
    readonly said: string,
    { what, variable }: { what: string; variable: string },
  ) {
    const message = `The host answered ${what} with ${status}${said ? `: ${makeVisible(said).slice(0, 300)}` : ""}`;
    const hints: Record<number, [VetdiffError["code"], string]> = {
      401: ["FORGE_TOKEN_INVALID", `Check that ${variable} is whole, has not expired, and is for this host.`],
      403: [
        "PERMISSION_DENIED",
        `Give ${variable} the right to write to pull requests and statuses, or pass --dry-run.`,
      ],
      404: [
        "PULL_REQUEST_NOT_FOUND",
        `Check --pr, --repo and --forge-url, and that ${variable} may see the repository.`,
      ],
    };
    const [code, hint] = hints[status] ?? ["FORGE_ERROR", "Run it again. Nothing is posted twice."];
    super(code, message, { hint });
  }
}

export function isRefusal(error: unknown, ...statuses: number[]): error is HostError {
  return error instanceof HostError && statuses.includes(error.status);
}

export function tokenFrom({ env, kind }: ForgeOptions, ...variables: string[]): string {
  const token = variables.map((name) => env[name]?.trim()).find(Boolean);
  if (token && /^[!-~]+$/.test(token)) return token;
  const problem = token ? "holds a space or another character that no token has" : "is not set";
  throw new VetdiffError(
    token ? "FORGE_TOKEN_INVALID" : "FORGE_TOKEN_MISSING",
    `${variables[0]} ${problem}.`,
    {
      hint: `Set it to a token for ${kind} that may read the code and write to pull requests.`,
    },
  );
}

export function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

/**
 * A `fetch` that goes through the environment's proxy, waits out rate limits, and tries a read again after a
 * fault. A POST is sent again only if it was turned away, since one that timed out may have been carried out.
 */
export function createFetch({ env, signal }: Pick<ForgeOptions, "env" | "signal">): typeof fetch {
  const read = (name: string) => env[name.toLowerCase()] || env[name] || "";
  const proxies = {
    httpProxy: read("HTTP_PROXY"),
    httpsProxy: read("HTTPS_PROXY"),
    noProxy: `localhost,127.0.0.1,[::1],${read("NO_PROXY")}`,
  };
  const dispatcher = proxies.httpProxy || proxies.httpsProxy ? new EnvHttpProxyAgent(proxies) : undefined;
  return async (url, init = {}) => {
    const canRepeat = init.method !== "POST";
    for (let tries = 1; ; tries++) {
      const deadline = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]);
      const response = await send(String(url), { ...init, signal: deadline }, dispatcher).catch(
        (cause: unknown) => {
          throwIfAborted(signal);
          if (canRepeat && tries < MAX_TRIES) return null;
          throw unreachable(String(url), cause);
        },
      );
      const limit = response && (await rateLimitWait(response, tries));
      if (limit !== null && (limit > MAX_WAIT_MS || tries === MAX_TRIES)) {
        throw new VetdiffError(
          "RATE_LIMITED",
          `${new URL(String(url)).host} allows no more requests for now.`,
          {
            hint: `Run it again in ${plural(Math.max(1, Math.ceil(limit / 60_000)), "minute")}. What was reviewed costs nothing again.`,
          },
        );
      }
      const isFault = !response || (response.status >= 500 && canRepeat && tries < MAX_TRIES);
      if (response && limit === null && !isFault) return response;
      await sleep(limit ?? 250 * 2 ** tries, undefined, { signal });
    }
  };
}

/** Reads the whole body, so that the deadline covers it. A redirect is followed only for a read on the same host. */
async function send(
  url: string,
  init: RequestInit,
  dispatcher: EnvHttpProxyAgent | undefined,
  hops = 0,
): Promise<Response> {
  const options = { ...init, dispatcher, redirect: "manual" } as Parameters<typeof undiciFetch>[1];
  const answer = await undiciFetch(url, options);
  const body = await answer.arrayBuffer();
  const next =
    answer.status >= 301 && answer.status <= 308 && new URL(answer.headers.get("location") ?? "", url);
  const keepsMethod = (init.method ?? "GET") === "GET" || answer.status >= 307;
  if (next && keepsMethod && hops < 3 && next.origin === new URL(url).origin)
    return send(next.href, init, dispatcher, hops + 1);
  const response = new Response(body.byteLength > 0 ? body : null, {
    status: answer.status,
    headers: [...answer.headers],
  });
  return Object.defineProperty(response, "url", { value: url });
}

async function rateLimitWait(response: Response, tries: number): Promise<number | null> {
  const { status, headers } = response;
  if (status !== 429 && status !== 403) return null;
  const after = headers.get("retry-after");
  if (after)
    return Math.max(0, /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now()) || 0;
  const header = (name: string) => headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
  if (header("remaining") === "0" && header("reset"))
    return Math.max(0, Number(header("reset")) * 1000 - Date.now()) + 1000;
  return status === 429 || /rate limit/i.test(await response.clone().text()) ? 60_000 * tries : null;
}

function unreachable(url: string, cause: unknown): VetdiffError {
  const inner = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
  const reason = inner instanceof Error ? inner.message : String(inner);
  return new VetdiffError("NETWORK_ERROR", `${new URL(url).host} could not be reached: ${reason}`, {
    hint: "Check --forge-url and HTTPS_PROXY. For a private certificate, set NODE_EXTRA_CA_CERTS.",
    cause,
  });
}
