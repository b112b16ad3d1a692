import { VetdiffError } from "@vetdiff/core";
import { basicAuthorization, proxyFor } from "@vetdiff/system";
import { credentialsIn } from "../credentials.js";
import type { JsonObject } from "../json.js";
import { resolveTimeout } from "../timeout.js";

export const MAX_RESPONSE_BYTES = 16 * 1024 ** 2;

export interface OpenAiModelOptions {
  model: string;
  /** Such as `https://api.openai.com/v1`. A login in it is sent as Basic authentication when there is no key. */
  baseUrl: string;
  apiKey?: string;
  /** Added to every request. They cannot replace the model, the messages or the form of the answer. */
  extraParams?: Record<string, unknown>;
  /** The limit for one HTTP request, body included. Ten minutes by default. */
  timeoutMs?: number;
  /** Where `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` are read from. */
  env: Record<string, string | undefined>;
}

/** The options, checked and ready to use. */
export interface Endpoint {
  model: string;
  /** Without a login or a query. */
  baseUrl: string;
  /** The chat completions URL, without a login. */
  url: URL;
  /** Empty when there is none. */
  apiKey: string;
  /** The Basic authorization header for the login in the base URL. */
  login: string | undefined;
  env: OpenAiModelOptions["env"];
  proxy: URL | undefined;
  /** Hidden in every error. */
  secrets: string[];
  extraParams: JsonObject;
  timeoutMs: number;
}

export function resolveEndpoint(options: OpenAiModelOptions): Endpoint {
  const { model, env, extraParams = {} } = options;
  const baseUrl = options.baseUrl.trim();
  const apiKey = options.apiKey?.trim() ?? "";
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new VetdiffError("INVALID_SETTINGS", "The model's base URL is not an http or https URL.", {
      hint: "Set AI_REVIEW_OPENAI_BASE_URL to something like http://localhost:11434/v1.",
    });
  }
  if (/[^ -~]/.test(apiKey)) {
    const message = "The API key holds a line break or a character outside ASCII.";
    throw new VetdiffError("API_KEY_INVALID", message, {
      hint: "Copy the key into AI_REVIEW_OPENAI_KEY again.",
    });
  }
  const base = new URL(baseUrl);
  const path = base.pathname.replace(/(\/chat\/completions)?\/*$/, "");
  const url = new URL(`${base.origin}${path}/chat/completions${base.search}`);
  const proxy = proxyFor(url, env);
  return {
    model,
    baseUrl: base.origin + path,
    url,
    apiKey,
    login: basicAuthorization(base),
    env,
    proxy,
    secrets: [apiKey, ...credentialsIn(base), ...(proxy ? credentialsIn(proxy) : [])],
    extraParams,
    timeoutMs: resolveTimeout(options.timeoutMs),
  };
}
