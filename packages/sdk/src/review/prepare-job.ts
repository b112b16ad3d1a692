import { join } from "node:path";
import { createChecks, scanSecrets } from "@vetdiff/checks";
import { type Model, VetdiffError } from "@vetdiff/core";
import type { ReviewJob } from "@vetdiff/engine";
import type { Repository } from "@vetdiff/git-adapters";
import { createReviewCache } from "@vetdiff/job-store";
import { selectLenses } from "@vetdiff/lenses";
import type { Syntax } from "@vetdiff/syntax";
import { userDataDir } from "../project/folders.js";
import type { Env } from "../project/project.js";
import { loadRules } from "../project/rules.js";
import { loadSettings, thresholdsOf } from "../settings/load.js";
import type { ResolvedSettings } from "../settings/model.js";
import type { Workspace } from "../workspace.js";
import { configuredModel, HOW_TO_ADD_A_MODEL } from "./choose-model.js";
import { configureChecks } from "./configure-checks.js";
import { type LoadedChange, loadChange } from "./load-change.js";
import type { ReviewOptions } from "./options.js";

/** Reads the settings, the rules and the change. A preview asks no model, so it needs none. */
export async function prepareJob(
  workspace: Workspace<Repository | null>,
  options: ReviewOptions,
  purpose: "review" | "preview",
  syntax: Syntax,
  load: typeof loadChange = loadChange,
): Promise<ReviewJob & LoadedChange> {
  const { project } = workspace;
  const given = { ...options.settings, ...(options.profile !== undefined && { profile: options.profile }) };
  const [settings, { rules, customLenses, customProfiles }] = await Promise.all([
    loadSettings(project, given),
    loadRules(project),
  ]);
  const { values } = settings;
  const notices = [...settings.notices];
  const { lenses, profile } = selectLenses({
    lenses: options.lenses ?? values.lenses,
    profile: values.profile,
    customLenses,
    customProfiles,
  });
  const { failOn = "high", minSeverity = "nit" } = thresholdsOf(settings, profile);
  const model = purpose === "review" ? chooseModel(options, values, project.env, notices) : null;
  const cacheDir = options.store === false ? null : cacheFolder(workspace);
  const own = options.checks ?? [];
  const builtin = createChecks(syntax).filter(({ id }) => !own.some((check) => check.id === id));
  const checks = await configureChecks([...builtin, ...own], values, notices);
  return {
    ...(await load(workspace, options, values.maxDiffBytes, notices, syntax.prepare)),
    model,
    lenses: options.local ? [] : lenses,
    checks,
    rules: { ...rules, instructions: values.instructions },
    limits: { ...values, failOn, minSeverity },
    scanSecrets,
    syntax,
    narrowed: (options.files?.length ?? 0) > 0,
    cache: cacheDir
      ? {
          store: createReviewCache({ dir: cacheDir }),
          parameters: values.extraParams,
          refresh: !values.cache,
        }
      : undefined,
    knownSecrets: values.apiKey ? [values.apiKey] : [],
    objective: options.objective?.trim() || undefined,
    profile: profile?.id,
    notices,
    signal: options.signal,
    onEvent: options.onEvent,
  };
}

/** In the common git dir, so that linked worktrees share it. A patch outside a repository uses the user's own. */
function cacheFolder({ repository, project }: Workspace<Repository | null>): string | null {
  const parent = repository ? join(repository.commonDir, "vetdiff") : userDataDir(project.env);
  return parent && join(parent, "cache");
}

function chooseModel(
  options: ReviewOptions,
  settings: ResolvedSettings,
  env: Env,
  notices: string[],
): Model | null {
  if (options.local) return null;
  const model = options.model ?? configuredModel(settings, env);
  if (model) return model;
  if (options.requireModel) {
    const message = "A model is required, and neither a model nor an API key is set.";
    throw new VetdiffError("API_KEY_MISSING", message, { hint: HOW_TO_ADD_A_MODEL });
  }
  notices.push(`No model is configured, so only the local checks ran. ${HOW_TO_ADD_A_MODEL}`);
  return null;
}
