import { VetdiffError } from "@vetdiff/core";
import { createFetch } from "@vetdiff/system";
import { type ClientOptions, OpenAI } from "openai";
import { type Endpoint, MAX_RESPONSE_BYTES } from "./options.js";

/** Gives every option that the package would otherwise look for in the environment. */
export function createClient({ baseUrl, url, apiKey, login, timeoutMs, env }: Endpoint): OpenAI {
  try {
    return new Client(apiKey ? {} : { authorization: login ?? null }, {
      baseURL: baseUrl,
      defaultQuery: Object.fromEntries(url.searchParams),
      // The package insists on a key. For a server that takes none, the header above replaces or removes it.
      apiKey: apiKey || "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: "off",
      // `complete` retries, since a spent quota is a 429 too and some failures come inside a 200.
      maxRetries: 0,
      timeout: timeoutMs,
      fetch: createFetch({ env, maxResponseBytes: MAX_RESPONSE_BYTES }),
    });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // No option stops the package from parsing this variable. Its error quotes the value, so it is not kept.
    const message = "OPENAI_CUSTOM_HEADERS holds something that is not a header.";
    throw new VetdiffError("INVALID_SETTINGS", message, {
      hint: "Mend or unset it. vetdiff never sends those headers.",
    });
  }
}

class Client extends OpenAI {
  constructor(headers: Record<string, string | null>, options: ClientOptions) {
    super(options);
    // This replaces the headers that the constructor took from OPENAI_CUSTOM_HEADERS.
    this._options.defaultHeaders = { "user-agent": "vetdiff", ...headers };
  }

  /** Removes the headers that describe this machine. */
  protected override async prepareRequest({ headers }: { headers: Headers }): Promise<void> {
    for (const name of [...headers.keys()]) if (name.startsWith("x-stainless-")) headers.delete(name);
  }

  /** Puts the whole body in `APIError.error`. The package keeps only its `error` field, which some servers lack. */
  protected override makeStatusError(
    status: number,
    json: object,
    text: string | undefined,
    headers: Headers,
  ) {
    return super.makeStatusError(status, { error: json ?? text }, text, headers);
  }
}
