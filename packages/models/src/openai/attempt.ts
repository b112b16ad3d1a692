import type { ModelRequest, VetdiffError } from "@vetdiff/core";
import { throwIfAborted } from "@vetdiff/core";
import { ResponseTooLargeError } from "@vetdiff/system";
import { isRecord, parseJson } from "@vetdiff/utils";
import { APIError, type OpenAI } from "openai";
import { displayUrl } from "../credentials.js";
import type { JsonObject } from "../json.js";
import { type Adaptation, adapt } from "./adapt.js";
import { classify } from "./classify.js";
import { createClient } from "./client.js";
import {
  connectionError,
  explainServerError,
  isCertificateError,
  keyMissingError,
  notACompletionError,
  timeoutError,
  tooLargeError,
} from "./errors.js";
import type { Endpoint } from "./options.js";
import { type ParsedReply, readReply } from "./reply.js";
import { type HttpReply, readServerError } from "./server-error.js";
import { throwIfTruncated } from "./truncation.js";

/** The result of one request. The `error` is what to throw if no further request may be made. */
export type AttemptResult =
  | ({ kind: "answered" } & ParsedReply)
  | { kind: "refused"; error: VetdiffError; adaptation: Adaptation }
  | { kind: "transient"; error: VetdiffError; retryAfterMs?: number };

/** Makes one request. Throws when a retry cannot help. */
export async function attempt(
  endpoint: Endpoint,
  request: ModelRequest,
  body: JsonObject,
): Promise<AttemptResult> {
  const client = createClient(endpoint);
  // The package's own timeout ends when the headers arrive. This one covers the body too.
  const timeout = AbortSignal.timeout(Math.ceil(endpoint.timeoutMs));
  let reply: HttpReply;
  try {
    reply = await send(client, body, AbortSignal.any([request.signal, timeout]));
  } catch (error) {
    throwIfAborted(request.signal);
    if (timeout.aborted) throw timeoutError(endpoint);
    if (error instanceof ResponseTooLargeError) throw tooLargeError();
    if (!(error instanceof APIError) || !error.status || !error.headers) {
      const failure = connectionError(endpoint, error);
      if (isCertificateError(error)) throw failure;
      return { kind: "transient", error: failure };
    }
    reply = { status: error.status, headers: error.headers, body: error.error };
  }
  return interpret(endpoint, request, body, reply);
}

/** Parses the body here, since some servers give JSON another content type, or send half of it. */
async function send(client: OpenAI, body: JsonObject, signal: AbortSignal): Promise<HttpReply> {
  // The user's extra parameters are beyond the package's types.
  const params = body as unknown as OpenAI.ChatCompletionCreateParamsNonStreaming;
  const response = await client.chat.completions.create(params, { signal }).asResponse();
  const text = await response.text();
  return { status: response.status, headers: response.headers, body: parseJson(text) ?? text };
}

function interpret(
  endpoint: Endpoint,
  request: ModelRequest,
  sent: JsonObject,
  reply: HttpReply,
): AttemptResult {
  const serverError = readServerError(reply);
  if (!serverError) {
    const parsed = readReply(reply.body, request);
    if (parsed) {
      throwIfTruncated(reply.body, request.messages);
      return { kind: "answered", ...parsed };
    }
    const error = notACompletionError(endpoint, reply.body);
    // An empty or broken body is a server that gave up; anything else is the wrong server.
    const gaveUp = isRecord(reply.body) ? "choices" in reply.body : /^\s*(\{|$)/.test(String(reply.body));
    if (gaveUp) return { kind: "transient", error };
    throw error;
  }
  if (serverError.status === 401 && !endpoint.apiKey && !endpoint.login) throw keyMissingError(endpoint);
  const kind = classify(serverError);
  const location = kind === "redirect" && reply.headers.get("location");
  const target = location && URL.parse(location, endpoint.url.href);
  const message = target ? displayUrl(target) : serverError.message;
  const error = explainServerError(endpoint, { ...serverError, message }, kind);
  if (kind === "filtered") {
    return { kind: "answered", reply: { text: error.message, stopped: "refused" }, unstructured: false };
  }
  const adaptation = adapt(serverError, kind, sent);
  if (adaptation) return { kind: "refused", error, adaptation };
  if (kind !== "rate" && kind !== "outage") throw error;
  return { kind: "transient", error, retryAfterMs: serverError.retryAfterMs };
}
