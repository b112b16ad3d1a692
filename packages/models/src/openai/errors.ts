import { type ErrorCode, makeVisible, systemCode, VetdiffError } from "@vetdiff/core";
import { rootCause } from "@vetdiff/system";
import { formatBytes, plural } from "@vetdiff/utils";
import { displayUrl, hideSecrets } from "../credentials.js";
import type { ServerErrorKind } from "./classify.js";
import { type Endpoint, MAX_RESPONSE_BYTES } from "./options.js";
import type { ServerError } from "./server-error.js";

const MAX_QUOTE_LENGTH = 400;
const URL_HINT = "Check AI_REVIEW_OPENAI_BASE_URL. It usually ends in /v1.";

type Explanation = [code: ErrorCode, what: string, hint: string];

export function explainServerError(
  endpoint: Endpoint,
  serverError: ServerError,
  kind: ServerErrorKind,
): VetdiffError {
  const [code, what, hint] = explain(endpoint, serverError, kind);
  const detail = quote(endpoint, serverError.message);
  const message = `${what} (HTTP ${serverError.status})${detail ? `: ${detail}` : "."}`;
  // The response body is not kept as the cause, since it may repeat the key.
  return new VetdiffError(code, message, { hint, cause: { status: serverError.status } });
}

function explain(endpoint: Endpoint, { retryAfterMs }: ServerError, kind: ServerErrorKind): Explanation {
  const { host } = endpoint.url;
  switch (kind) {
    case "key":
      return [
        "API_KEY_INVALID",
        `${host} denied access`,
        "Check AI_REVIEW_OPENAI_KEY, and that it may use this model.",
      ];
    case "quota":
      return [
        "QUOTA_EXCEEDED",
        `The account at ${host} has no credit left`,
        "Add credit, raise the spending limit, or set another AI_REVIEW_OPENAI_KEY.",
      ];
    case "rate": {
      const wait = retryAfterMs ? plural(Math.ceil(retryAfterMs / 1000), "second") : "a minute";
      return [
        "RATE_LIMITED",
        `${host} is limiting requests`,
        `Wait ${wait} and run it again, or use fewer lenses.`,
      ];
    }
    case "too_long":
      return [
        "PROMPT_TOO_LONG",
        "The prompt is too long for the model",
        "Send less project context, or set AI_REVIEW_MODEL to a model with a larger context.",
      ];
    case "unknown_model":
      return [
        "MODEL_ERROR",
        `${host} has no model named ${quote(endpoint, endpoint.model)}`,
        "Check AI_REVIEW_MODEL. With Ollama, pull the model first; with Azure, give the deployment's name.",
      ];
    case "wrong_url":
      return [
        "MODEL_ERROR",
        `Nothing answers at ${displayUrl(endpoint.url)}`,
        `${URL_HINT} Check AI_REVIEW_MODEL too.`,
      ];
    case "redirect":
      return [
        "MODEL_ERROR",
        `${host} redirected the request, which was not followed`,
        "If you trust the new address, set AI_REVIEW_OPENAI_BASE_URL to it.",
      ];
    case "proxy":
      return [
        "NETWORK_ERROR",
        "The proxy wants a login",
        "Put user:password@ in HTTPS_PROXY or HTTP_PROXY, or add the host to NO_PROXY.",
      ];
    case "outage":
      return ["MODEL_ERROR", `${host} failed`, "Run it again later, or set another AI_REVIEW_MODEL."];
    default:
      return [
        "MODEL_ERROR",
        `${host} refused the request`,
        "Check AI_REVIEW_MODEL and AI_REVIEW_EXTRA_PARAMS.",
      ];
  }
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
  return new VetdiffError(
    "NETWORK_ERROR",
    `${url.host} did not finish its answer within ${timeoutMs / 1000} s.`,
    {
      hint: "If the model is slow, raise AI_REVIEW_TIMEOUT_SECONDS.",
    },
  );
}

/** Makes a server's text safe to print. Secrets are hidden before it is shortened, so that no half of one is left. */
function quote({ secrets }: Endpoint, text: string): string {
  const line = makeVisible(hideSecrets(text, secrets).replace(/\s+/g, " ").trim());
  return line.length > MAX_QUOTE_LENGTH ? `${line.slice(0, MAX_QUOTE_LENGTH)}…` : line;
}
