import { setTimeout as sleep } from "node:timers/promises";
import { isVetdiffError, VetdiffError } from "@vetdiff/core";
import type { Redis } from "ioredis";

const TIMEOUT_MS = 5000;

/** A connection that reconnects by itself. While it is down, its commands fail and do not wait. */
export interface Link {
  redis: Redis;
  /** Runs Lua, in which `now` is the server's time in milliseconds, so that no machine's own clock matters. */
  run<R>(lua: string, keys: string[], ...args: (string | number)[]): Promise<R>;
  /** Gives a failure a code and a hint, and leaves the password out. */
  explain(cause: unknown): VetdiffError;
}

const CLOCK = `local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
`;

export async function openLink(url: string): Promise<Link> {
  const { host, secrets } = parseAddress(url);
  const { default: ioredis } = await import("ioredis");
  const redis = new ioredis.Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    disconnectTimeout: 200,
    keepAlive: 10_000,
    retryStrategy: (tries) => Math.min(tries * 100, 1000),
    // After a failover the old primary refuses writes, and the name leads to the new one.
    reconnectOnError: ({ message }) => message.startsWith("READONLY"),
  });
  let outage: unknown;
  redis.on("error", (error) => {
    outage = error;
  });

  function explain(cause: unknown): VetdiffError {
    if (isVetdiffError(cause)) return cause;
    const error = redis.status === "ready" ? cause : (outage ?? cause);
    const text = error instanceof Error ? error.message || error.name : String(error);
    const reason = secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
    return new VetdiffError("STORE_FAILED", `Could not use Redis at ${host}: ${reason}`, {
      hint: "Check that Redis is running and has memory left, and that its URL and password are right.",
      // The client's own error holds the command's arguments, which may be the password.
      cause: new Error(reason),
    });
  }

  try {
    // The client's own timeouts add up, one for each step of its handshake.
    const overdue = sleep(TIMEOUT_MS, undefined, { ref: false }).then(() => new Error("It does not answer."));
    const failure = await Promise.race([redis.connect(), overdue]);
    if (failure) throw failure;
    // The client carries on in database 0 when the URL's is refused.
    if (outage) throw outage;
  } catch (cause) {
    redis.disconnect();
    throw explain(cause);
  }
  redis.on("ready", () => {
    outage = undefined;
  });

  const run = <R>(lua: string, keys: string[], ...args: (string | number)[]) =>
    redis
      .eval(CLOCK + lua, keys.length, ...keys, ...args)
      .catch((cause) => Promise.reject(explain(cause))) as Promise<R>;
  return { redis, run, explain };
}

function parseAddress(url: string): { host: string; secrets: string[] } {
  try {
    const { protocol, host, password, pathname, searchParams } = new URL(url);
    const secrets = [password, decodeURIComponent(password), searchParams.get("password") ?? ""];
    // An unescaped / or # in a password would make a part of it the host or the path.
    const isWhole = /^\/?\d*$/.test(pathname) && (password !== "" || !/[?#].*@/.test(url));
    if (/^rediss?:$/.test(protocol) && host && isWhole) return { host, secrets: secrets.filter(Boolean) };
  } catch {
    // The parser's error quotes the URL.
  }
  throw new VetdiffError("INVALID_SETTINGS", "The Redis URL is not valid.", {
    hint: "Write it as redis://:password@host:6379/0, or rediss:// for TLS, with the password percent-encoded.",
  });
}
