import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { vi } from "vitest";
import { onCleanUp, scratchDir } from "./src/index.js";

type LogEntry = Record<string, unknown>;

export const SECRET = randomUUID();

/** A service on a port of the system's choice, with its log. */
export async function serveWith(startService, options) {
  const logs: LogEntry[] = [];
  const dataDir = options.dataDir ?? scratchDir();
  const env = { PATH: process.env.PATH, AI_REVIEW_WEBHOOK_SECRET: SECRET, ...options.env };
  const service = await startService({ port: 0, log: (entry) => logs.push(entry), ...options, dataDir, env });
  onCleanUp(() => service.stop(0));
  const metrics = async () => (await fetch(`${service.url}/metrics`)).text();
  return {
    ...service,
    dataDir,
    logs,
    metrics,
    /** Waits for a log entry like this that `next` has not returned before, and then until nothing is queued. */
    next: takerOf(logs, async () => (await metrics()).match(/^vetdiff_pull_requests\S+ 0$/gm)?.length === 2),
  };
}

function takerOf(logs: LogEntry[], isIdle: () => Promise<boolean>) {
  const taken = new Set<LogEntry>();
  return async (like: object): Promise<LogEntry> => {
    const entry = await until(
      () =>
        logs.find(
          (each) => !taken.has(each) && Object.entries(like).every(([key, value]) => each[key] === value),
        ),
      () =>
        `Nothing like ${JSON.stringify(like)} in:\n${logs.map((each) => JSON.stringify(each)).join("\n")}`,
    );
    taken.add(entry);
    await until(isIdle);
    return entry;
  };
}

export function until<T>(
  look: () => T | Promise<T>,
  explain = () => `Never true: ${look}`,
): Promise<NonNullable<T>> {
  return vi.waitFor(async () => (await look()) || Promise.reject(new Error(explain())), {
    timeout: 60_000,
    interval: 50,
  });
}

/** Stands where a host would, and notes whatever is asked of it. */
export async function startBystander(): Promise<{ url: string; asked: string[] }> {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url ?? "");
    response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

export function sign(body: string, secret: string = SECRET): string {
  return createHmac("sha256", secret).update(body).digest("hex");
}

export async function post(url: string, body: string, headers: Record<string, string>) {
  const response = await fetch(url, {
    method: "POST",
    body,
    headers: { "content-type": "application/json", ...headers },
  });
  return {
    status: response.status,
    ...((await response.json()) as { result?: string; reason?: string; error?: object }),
  };
}

export function sendAsGitHub(url: string, event: string, payload: object, delivery: string = randomUUID()) {
  const body = JSON.stringify(payload);
  return post(url, body, {
    "x-github-event": event,
    "x-github-delivery": delivery,
    "x-hub-signature-256": `sha256=${sign(body)}`,
  });
}
