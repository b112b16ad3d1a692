import { setTimeout as sleep } from "node:timers/promises";
import type { ModelReply, ModelRequest } from "@vetdiff/core";
import { throwIfAborted } from "@vetdiff/core";
import type { Adaptation } from "./adapt.js";
import { type AttemptResult, attempt } from "./attempt.js";
import type { Endpoint } from "./options.js";
import { requestBody } from "./request-body.js";

const MAX_TRANSIENT_ERRORS = 3;
const MAX_REQUESTS = 12;
const MAX_WAIT_MS = 60_000;
/** No retry starts once earlier requests have taken this many times the timeout. */
const MAX_TIMEOUTS_SPENT = 2;

/** Gets one answer, adding what it learns about the server to `unsupported`. */
export async function complete(
  endpoint: Endpoint,
  request: ModelRequest,
  unsupported: Set<string>,
): Promise<ModelReply> {
  const adaptations: Adaptation[] = [];
  const remember = (names: string[]) => {
    for (const name of names) unsupported.add(name);
  };
  let failures = 0;
  let spentMs = 0;
  for (let requests = 1; ; requests++) {
    throwIfAborted(request.signal);
    const dropped = new Set([...unsupported, ...adaptations.flatMap(({ drop }) => drop)]);
    const body = requestBody(endpoint, request, dropped);
    const started = Date.now();
    const outcome = await attempt(endpoint, request, body);
    spentMs += Date.now() - started;

    if (outcome.kind === "answered") {
      remember(adaptations.flatMap((each) => (each.remember === "never" ? [] : each.drop)));
      // A server that has just made calls does take tools, even if its model then answers in prose.
      const hasCalled = body.tools && request.messages.some(({ role }) => role === "tool");
      if (outcome.unstructured && !hasCalled) remember([body.tools ? "tools" : "response_format"]);
      return outcome.reply;
    }
    const retry = { reason: outcome.error.message, waitMs: 0 };
    if (outcome.kind === "refused") {
      const { adaptation } = outcome;
      adaptations.push(adaptation);
      if (adaptation.remember === "now") remember(adaptation.drop);
      retry.reason = adaptation.reason;
    } else retry.waitMs = backoff(outcome, ++failures);
    const exhausted = failures >= MAX_TRANSIENT_ERRORS || requests >= MAX_REQUESTS;
    const tooSlow = retry.waitMs > MAX_WAIT_MS || spentMs >= endpoint.timeoutMs * MAX_TIMEOUTS_SPENT;
    if (exhausted || tooSlow) throw outcome.error;
    request.onRetry?.(retry);
    // An abort ends the wait, and the top of the loop reports it.
    await sleep(retry.waitMs, undefined, { signal: AbortSignal.any([request.signal]) }).catch(() => {});
  }
}

function backoff(
  { error, retryAfterMs }: Extract<AttemptResult, { kind: "transient" }>,
  failures: number,
): number {
  if (retryAfterMs !== undefined) return retryAfterMs;
  const first = error.code === "RATE_LIMITED" ? 600 : 200;
  // The jitter keeps parallel calls from coming back in step.
  return Math.round(first * 3 ** (failures - 1) * (0.75 + Math.random() / 2));
}
