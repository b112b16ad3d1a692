import { type Model, VetdiffError } from "@vetdiff/core";
import { createAgentModel, createOpenAiModel } from "@vetdiff/models";
import { isLoopback } from "@vetdiff/system";
import type { Env } from "../project/project.js";
import type { ResolvedSettings } from "../settings/model.js";

const OPENAI = "https://api.openai.com/v1";

export const HOW_TO_ADD_A_MODEL =
  "Set AI_REVIEW_MODEL and AI_REVIEW_OPENAI_KEY, or AI_REVIEW_MODEL and AI_REVIEW_OPENAI_BASE_URL for a server on this machine, or AI_REVIEW_AGENT to claude, codex or gemini.";

/** Whether any of a model's settings is there, even if not all that it needs. */
export function wantsModel({ agent, model, apiKey, baseUrl }: ResolvedSettings): boolean {
  return Boolean(agent || model || apiKey) || baseUrl !== OPENAI;
}

/** The configured model, or null when none is. One that is half configured is an error. */
export function configuredModel(settings: ResolvedSettings, env: Env): Model | null {
  const { agent, model, apiKey, baseUrl, extraParams, timeoutSeconds } = settings;
  const timeoutMs = timeoutSeconds * 1000;
  if (agent) return createAgentModel({ agent, model, timeoutMs, env });
  if (!wantsModel(settings)) return null;
  if (!model) {
    const message = `${apiKey ? "An API key" : "An endpoint"} is set, but no model.`;
    const hint = "Set AI_REVIEW_MODEL, or pass --local to run the checks alone.";
    throw new VetdiffError("MODEL_MISSING", message, { hint });
  }
  if (!apiKey && !isLoopback(baseUrl)) {
    const message = `The model "${model}" at ${new URL(baseUrl).host} needs an API key.`;
    throw new VetdiffError("API_KEY_MISSING", message, {
      hint: "Set AI_REVIEW_OPENAI_KEY, or pass --local to run the checks alone. An endpoint from .ai-review/.env takes its key only from that file.",
    });
  }
  return createOpenAiModel({ model, apiKey, baseUrl, extraParams, timeoutMs, env });
}
