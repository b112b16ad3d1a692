import { type ErrorCode, makeVisible, systemCode, VetdiffError } from "@vetdiff/core";
import { rootCause } from "@vetdiff/system";
import { formatBytes, plural } from "@vetdiff/utils";
import { displayUrl, hideSecrets } from "../credentials.js";
import type { ServerErrorKind } from "./classify.js";
import { type Endpoint, MAX_RESPONSE_BYTES } from "./options.js";
import type { ServerError } from "./server-error.js";

const MAX_QUOTE_LENGTH = 400;
const URL_HINT = "Check AI_REVIEW_OPENAI_BASE_URL. It usually ends in /v1.";

/** The kinds that have a code of their own. The rest are `MODEL_ERROR`. */
const CODES: Partial<Record<ServerErrorKind, ErrorCode>> = {
  key: "API_KEY_INVALID",
  quota: "QUOTA_EXCEEDED",
  rate: "RATE_LIMITED",
  too_long: "PROMPT_TOO_LONG",
  proxy: "NETWORK_ERROR",
};

export function explainServerError(
  endpoint: Endpoint,
  { status, message, retryAfterMs }: ServerError,
  kind: ServerErrorKind,
): VetdiffError {
  const { host } = endpoint.url;
  const wait = retryAfterMs ? plural(Math.ceil(retryAfterMs / 1000), "second") : "a minute";
  const problems: Partial<Record<ServerErrorKind, string>> = {
    key: `${host} denied access`,
    quota: `The account at ${host} has no credit left`,
    rate: `${host} is limiting requests`,
    too_long: "The prompt is too long for the model",
    unknown_model: `${host} has no model named ${quote(endpoint, endpoint.model)}`,
    wrong_url: `Nothing answers at ${displayUrl(endpoint.url)}`,
    redirect: `${host} redirected the request, which was not followed`,
    proxy: "The proxy wants a login",
    outage: `${host} failed`,
  };
  const hints: typeof problems = {
    key: "Check AI_REVIEW_OPENAI_KEY, and that it may use this model.",
    quota: "Add credit, raise the spending limit, or set another AI_REVIEW_OPENAI_KEY.",
    rate: `Wait ${wait} and run it again, or use fewer lenses.`,
    too_long: "Send less project context, or set AI_REVIEW_MODEL to a model with a larger context.",
    unknown_model:
      "Check AI_REVIEW_MODEL. With Ollama, pull the model first; with Azure, give the deployment's name.",
    wrong_url: `${URL_HINT} Check AI_REVIEW_MODEL too.`,
    redirect: "If you trust the new address, set AI_REVIEW_OPENAI_BASE_URL to it.",
    proxy: "Put user:password@ in HTTPS_PROXY or HTTP_PROXY, or add the host to NO_PROXY.",
    outage: "Run it again later, or set another AI_REVIEW_MODEL.",
  };
  const problem = `${problems[kind] ?? `${host} refused the request`} (HTTP ${status})`;
  const detail = quote(endpoint, message);
  return new VetdiffError(CODES[kind] ?? "MODEL_ERROR", detail ? `${problem}: ${detail}` : `${problem}.`, {
    hint: hints[kind] ?? "Check AI_REVIEW_MODEL and AI_REVIEW_EXTRA_PARAMS.",
    // The response body is not kept as the cause, since it may repeat the key.
    cause: { status },
  });
}

export function keyMissingError({ url }: Endpoint): VetdiffError {
  return new VetdiffError("API_KEY_MISSING", `${url.host} wants an API key, and none is set (HTTP 401).`, {
    hint: "Set AI_REVIEW_OPENAI_KEY.",
  });
}

export function notACompletionError({ url }: Endpoint, body: unknown): VetdiffError {
  const what = typeof body === "string" && /^\s*</.test(body) ? "a web page" : "no chat completion";
  return new VetdiffError("MODEL_ERROR", `${displayUrl(url)} answered with ${what}.`, {
    hint: `${URL_HINT} A proxy or a sign-in page may also be in the way.`,
  });
}

export function tooLargeError(): VetdiffError {
  return new VetdiffError("MODEL_ERROR", `The server sent more than ${formatBytes(MAX_RESPONSE_BYTES)}.`, {
    hint: "Check that AI_REVIEW_OPENAI_BASE_URL names an OpenAI-compatible API.",
  });
}

export function isCertificateError(error: unknown): boolean {
  return /CERT|SIGNATURE/.test(systemCode(rootCause(error)) ?? "");
}

export function connectionError(endpoint: Endpoint, error: unknown): VetdiffError {
  const { url, proxy } = endpoint;
  const cause = rootCause(error);
  const code = systemCode(cause) ?? "";
  const detail = quote(endpoint, (cause instanceof Error && cause.message) || code || String(cause));
  const route = proxy ? ` through the proxy ${proxy.host}` : "";
  const hint = isCertificateError(cause)
    ? "If the server uses a private certificate authority, name its file in NODE_EXTRA_CA_CERTS."
    : `Check that the server is running, and check AI_REVIEW_OPENAI_BASE_URL${proxy ? ", HTTPS_PROXY and NO_PROXY" : ""}.`;
  const message = `The connection to ${url.origin}${route} failed: ${detail}`;
  // A parser's error holds the bytes that it read, so only the message and the code are kept.
  return new VetdiffError("NETWORK_ERROR", message, {
    hint,
    cause: Object.assign(new Error(detail), { code }),
  });
}

export function timeoutError({ url, timeoutMs }: Endpoint): VetdiffError {
  const hint = "If the model is slow, raise AI_REVIEW_TIMEOUT_SECONDS.";
  const message = `${url.host} did not finish its answer within ${timeoutMs / 1000} s.`;
  return new VetdiffError("NETWORK_ERROR", message, { hint });
}

/** Makes a server's text safe to print. Secrets are hidden before it is shortened, so that no half of one is left. */
function quote({ secrets }: Endpoint, text: string): string {
  const line = makeVisible(hideSecrets(text, secrets).replace(/\s+/g, " ").trim());
  return line.length > MAX_QUOTE_LENGTH ? `${line.slice(0, MAX_QUOTE_LENGTH)}…` : line;
}
