import { VetdiffError } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import type { Project } from "../project/project.js";
import { givenFiles } from "../project/working-files.js";
import { invalid } from "../settings/faults.js";
import { loadSettings } from "../settings/load.js";
import type { ReviewOptions } from "./options.js";
import type { Connection, ConnectionSettings, ReviewRules } from "./rules.js";

/** Finds the model for these rules. It sends nothing, and throws if the model is half configured, or required and absent. */
export async function loadConnection(
  project: Project,
  rules: ReviewRules,
  options: Pick<ReviewOptions, "settings" | "model" | "local" | "requireModel"> = {},
): Promise<Connection> {
  const loading = loadSettings(project, options.settings ?? {}, givenFiles({}));
  // The checks need the key only to redact it, so they still run when a settings file is broken.
  if (options.local) return { model: null, apiKey: (await loading.catch(() => null))?.values.apiKey };

  const { apiKey, baseUrl, extraParams, agent } = (await loading).values;
  const connection = { apiKey, baseUrl, extraParams, agent };
  if (hashOfConnection(connection) !== rules.connectionHash) {
    throw invalid(
      "The model's endpoint, parameters or agent differ from when this review was asked for.",
      "Check AI_REVIEW_OPENAI_BASE_URL, AI_REVIEW_EXTRA_PARAMS and AI_REVIEW_AGENT, then ask again.",
    );
  }
  const { configuredModel, HOW_TO_ADD_A_MODEL } = await import("./choose-model.js");
  const model = options.model ?? configuredModel({ ...rules.settings, ...connection }, project.env);
  if (model || !options.requireModel) return { ...connection, model };
  const message = "A model is required, and neither a model nor an API key is set.";
  throw new VetdiffError("API_KEY_MISSING", message, { hint: HOW_TO_ADD_A_MODEL });
}

export function hashOfConnection({ baseUrl, extraParams, agent }: ConnectionSettings): string {
  return hashOf(baseUrl, extraParams, agent ?? null);
}
