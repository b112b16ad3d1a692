import { isRecord } from "@vetdiff/utils";
import { type Address, queryOf } from "./address.js";
import { getToken } from "./token.js";

/** The time that one view is open. Its signal fires when the person navigates away. */
export interface Visit {
  address: Address;
  signal: AbortSignal;
  onBadToken(): void;
}

class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

export async function call<T>(visit: Visit, method: string, path: string, body?: object): Promise<T> {
  const headers = body && { "content-type": "application/json" };
  const response = await request(visit, path, { method, headers, body: JSON.stringify(body) });
  return response.json().catch(() => Promise.reject(offline()));
}

export async function request(visit: Visit, path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/api${path}${queryOf(visit.address.repository)}`, {
    ...init,
    headers: { ...init.headers, authorization: `Bearer ${getToken()}` },
    // Only reads are aborted when the person navigates away.
    signal: init.method === "GET" ? visit.signal : null,
  }).catch(() => Promise.reject(offline()));
  if (response.ok) return response;
  if (response.status === 401 && !visit.signal.aborted) visit.onBadToken();
  const body: unknown = await response.json().catch(() => null);
  if (!isRecord(body) || !isRecord(body.error)) throw offline();
  throw new ApiError(String(body.error.code), String(body.error.message), String(body.error.hint));
}

export function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  return new ApiError(
    "INTERNAL",
    String(error),
    "This is a fault in vetdiff. Reload the page, and report it.",
  );
}

function offline(): ApiError {
  const hint = "Check that `vetdiff serve` is still running.";
  return new ApiError("OFFLINE", "The server does not answer.", hint);
}
