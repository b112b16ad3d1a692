import { VetdiffError } from "@vetdiff/core";
import { parseJson } from "@vetdiff/utils";
import { APIConnectionError, APIError, type ClientOptions, OpenAI } from "openai";
import { type Posted, post } from "../http/post.js";
import type { JsonObject } from "../json.js";
import type { Endpoint } from "./options.js";

export interface HttpReply extends Omit<Posted, "text"> {
  /** Parsed JSON, or the text when it is not JSON. */
  body: unknown;
}

/** Makes one request. It resolves for any status, and rejects only when no whole reply came. */
export async function send(endpoint: Endpoint, body: JsonObject, signal: AbortSignal): Promise<HttpReply> {
  const { url, proxy, authorization } = endpoint;
  // The package mixes OPENAI_* variables into its headers, so only these are sent.
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    "user-agent": "vetdiff",
    ...(authorization && { authorization }),
  };
  const client = createClient(endpoint, async (_url, init) =>
    responseOf(await post(url, { headers, body: String(init?.body), proxy, signal })),
  );
  try {
    const response = await client.post("/chat/completions", { body, signal }).asResponse();
    const text = await response.text();
    return { status: response.status, headers: new Map(response.headers), body: parseJson(text) ?? text };
  } catch (error) {
    if (error instanceof StatusError) return error.reply;
    throw error instanceof APIConnectionError ? (error.cause ?? error) : error;
  }
}

/** What the package reads of a response. A real one would load all of Node's `fetch`, and stream the text again. */
function responseOf({ status, headers, text }: Posted): Response {
  return { ok: status < 300, status, headers, text: async () => text } as unknown as Response;
}

/** Gives every option that the package would otherwise look for in the environment. */
function createClient({ url, timeoutMs }: Endpoint, fetch: ClientOptions["fetch"]): OpenAI {
  try {
    return new Client({
      baseURL: url.origin,
      apiKey: "unused",
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: "off",
      maxRetries: 0,
      timeout: timeoutMs,
      fetch,
    });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // No option stops the package from parsing this variable. Its error quotes the value, so it is not kept.
    throw new VetdiffError(
      "INVALID_SETTINGS",
      "OPENAI_CUSTOM_HEADERS holds something that is not a header.",
      {
        hint: "Mend or unset it. vetdiff never sends those headers.",
      },
    );
  }
}

/** Keeps an error's whole body. The package keeps only its `error` field, which several servers do not use. */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    json: object,
    text: string | undefined,
    headers: Headers,
  ) {
    return new StatusError({ status, headers: new Map(headers), body: json ?? text ?? "" });
  }
}

class StatusError extends APIError {
  constructor(readonly reply: HttpReply) {
    super(reply.status, undefined, undefined, undefined);
  }
}
