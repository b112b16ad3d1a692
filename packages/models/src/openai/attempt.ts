import { isVetdiffError, type ModelRequest, throwIfAborted, type VetdiffError } from "@vetdiff/core";
import { isRecord } from "@vetdiff/utils";
import { displayUrl } from "../http/credentials.js";
import type { JsonObject } from "../json.js";
import { type Adaptation, adapt } from "./adapt.js";
import { classify } from "./classify.js";
import { readComplaint } from "./complaint.js";
import {
  complaintError,
  connectionError,
  isCertificateFault,
  keyMissingError,
  notACompletionError,
  timeoutError,
} from "./errors.js";
import type { Endpoint } from "./options.js";
import { type Reading, readReply } from "./reply.js";
import type { HttpReply } from "./send.js";
import { throwIfTruncated } from "./truncation.js";

/** What one request came to. The `error` is what to throw if no further request may be made. */
export type Outcome =
  | ({ kind: "answered" } & Reading)
  | { kind: "refused"; error: VetdiffError; adaptation: Adaptation }
  | { kind: "moved"; error: VetdiffError; url: URL }
  | { kind: "transient"; error: VetdiffError; retryAfterMs?: number };

/** Makes one request within the time limit. Throws when asking again cannot help. */
export async function attempt(endpoint: Endpoint, request: ModelRequest, body: JsonObject): Promise<Outcome> {
  const { send } = await import("./send.js");
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), endpoint.timeoutMs);
  let reply: HttpReply;
  try {
    reply = await send(endpoint, body, AbortSignal.any([request.signal, limit.signal]));
  } catch (cause) {
    throwIfAborted(request.signal);
    if (limit.signal.aborted) throw timeoutError(endpoint);
    if (isVetdiffError(cause)) throw cause;
    if (isCertificateFault(cause)) throw connectionError(endpoint, cause);
    return { kind: "transient", error: connectionError(endpoint, cause) };
  } finally {
    clearTimeout(timer);
  }
  return interpret(endpoint, request, body, reply);
}

function interpret(endpoint: Endpoint, request: ModelRequest, sent: JsonObject, reply: HttpReply): Outcome {
  const complaint = readComplaint(reply);
  if (!complaint) {
    const reading = readReply(reply.body, request);
    if (reading) {
      throwIfTruncated(reply.body, request.messages);
      return { kind: "answered", ...reading };
    }
    const error = notACompletionError(endpoint, reply.body);
    // An empty or broken body is a server that gave up; anything else is the wrong server.
    const gaveUp = isRecord(reply.body) ? "choices" in reply.body : /^\s*(\{|$)/.test(String(reply.body));
    if (gaveUp) return { kind: "transient", error };
    throw error;
  }
  if (complaint.status === 401 && !endpoint.authorization) throw keyMissingError(endpoint);
  const kind = classify(complaint);
  const target = kind === "redirect" ? redirectTarget(reply, endpoint.url) : undefined;
  const error = complaintError(
    endpoint,
    target ? { ...complaint, message: displayUrl(target) } : complaint,
    kind,
  );
  if (kind === "filtered") {
    return { kind: "answered", reply: { text: error.message, stopped: "refused" }, unstructured: false };
  }
  if (target?.origin === endpoint.url.origin && [307, 308].includes(reply.status)) {
    return { kind: "moved", error, url: target };
  }
  const adaptation = adapt(complaint, kind, sent);
  if (adaptation) return { kind: "refused", error, adaptation };
  if (kind === "rate" || kind === "outage")
    return { kind: "transient", error, retryAfterMs: complaint.retryAfterMs };
  throw error;
}

function redirectTarget({ headers }: HttpReply, from: URL): URL | undefined {
  const location = headers.get("location");
  return location && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
}
