import type { Model } from "@vetdiff/core";
import { type OpenAiModelOptions, resolveEndpoint } from "./options.js";

/**
 * A model behind any OpenAI-compatible chat completions API. It remembers which routes and parameters its
 * server refuses, so share one between calls. Throws a `VetdiffError` for options that cannot work.
 */
export function createOpenAiModel(options: OpenAiModelOptions): Model {
  const endpoint = resolveEndpoint(options);
  const unsupported = new Set<string>();
  return {
    id: options.model,
    async complete(request) {
      const { complete } = await import("./complete.js");
      return complete(endpoint, request, unsupported);
    },
  };
}
