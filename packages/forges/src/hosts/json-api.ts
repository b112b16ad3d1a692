import { VetdiffError } from "@vetdiff/core";
import { isRecord, parseJson } from "@vetdiff/utils";
import type { ForgeOptions } from "../forge.js";
import { createRetryingFetch, HostError } from "./http.js";

export type Call = <T = unknown>(method: string, path: string, body?: unknown) => Promise<T>;

export type Reply<T> = { data: T; headers: Headers };

/** A host's JSON API. `call` gives the body, and `send` the headers too. `variable` names the token in errors. */
export function jsonApi(
  options: ForgeOptions,
  api: { base: string; headers: Record<string, string>; variable: string },
) {
  const fetch = createRetryingFetch(options);
  async function send<T>(method: string, path: string, body?: unknown): Promise<Reply<T>> {
    const headers = {
      accept: "application/json",
      "user-agent": "vetdiff",
      ...(body !== undefined && { "content-type": "application/json" }),
      ...api.headers,
    };
    const response = await fetch(api.base + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    const data = text.trim() === "" ? null : parseJson(text);
    const about = { what: `${method} ${path.replace(/\?.*/, "")}`, variable: api.variable };
    // Azure DevOps answers a bad token with its sign-in page, as a success or a redirect.
    if (response.status === 203 || (response.status === 302 && method === "GET"))
      throw new HostError(401, "a sign-in page", about);
    if (!response.ok) throw new HostError(response.status, messageIn(data), about);
    if (data !== undefined) return { data: data as T, headers: response.headers };
    throw new VetdiffError("FORGE_ERROR", `The host's answer to ${about.what} is not JSON.`, {
      hint: "Check --forge and --forge-url.",
    });
  }
  const call: Call = async <T>(...request: Parameters<Call>) => (await send<T>(...request)).data;
  return { send, call };
}

function messageIn(data: unknown): string {
  const message = isRecord(data) ? (data.message ?? data.error) : undefined;
  return typeof message === "string" ? message : message ? JSON.stringify(message) : "";
}
