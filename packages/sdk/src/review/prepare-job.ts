import { join } from "node:path";
import { createChecks, scanSecrets } from "@vetdiff/checks";
import { type Change, type FileSource, type Model, type ReviewCache, VetdiffError } from "@vetdiff/core";
import type { ReviewJob } from "@vetdiff/engine";
import type { Repository } from "@vetdiff/git-adapters";
import { createReviewCache } from "@vetdiff/job-store";
import { createSyntax } from "@vetdiff/syntax";
import { userDataDir } from "../project/folders.js";
import type { Env } from "../project/project.js";
import type { ResolvedSettings } from "../settings/model.js";
import type { Workspace } from "../workspace.js";
import { readSetupFor } from "./base-setup.js";
import { configuredModel, HOW_TO_ADD_A_MODEL } from "./choose-model.js";
import { configureChecks } from "./configure-checks.js";
import { hideAddress } from "./hide-address.js";
import { type LoadedChange, loadChange } from "./load-change.js";
import type { ReviewOptions } from "./options.js";
import type { Connection, Setup } from "./setup.js";

/** What one of vetdiff's own hosts may decide beyond a caller's options. */
export interface Overrides {
  load?: typeof loadChange;
  /** In place of the working tree's settings and rules. With no connection there is no model. */
  kept?: {
    setup: Setup;
    connection: Connection | null;
    instructions(change: Change): FileSource | undefined;
  };
  cache?: ReviewCache;

  /** Redacted wherever they appear, such as a host's token. */
  knownSecrets?: readonly string[];
  /** Outsiders read the result, so errors leave out the address of the model's server. */
  isPublic?: boolean;
  /** A new file is reviewed even if it says that it is generated. */
  distrustMarkers?: boolean;
}

/** Reads the settings, the rules and the change. A preview asks no model, so it needs none. */
export async function prepareJob(
  workspace: Workspace<Repository | null>,
  options: ReviewOptions,
  purpose: "review" | "preview",

  { load = loadChange, kept, cache, knownSecrets = [], isPublic, distrustMarkers }: Overrides = {},
): Promise<ReviewJob & LoadedChange> {
  const { project } = workspace;
  const source = kept ?? (await readSetupFor(workspace, options));
  const { setup, connection } = source;
  const { values } = setup;
  const notices = [...setup.notices];
  const settings = connection && { ...values, ...connection };
  const model = purpose === "review" ? chooseModel(options, settings, project.env, notices) : null;
  const store = options.store === false ? null : (cache ?? cacheOf(workspace));
  const syntax = createSyntax();
  const own = options.checks ?? [];
  const builtin = createChecks(syntax).filter(({ id }) => !own.some((check) => check.id === id));
  const checks = await configureChecks([...builtin, ...own], values, notices);

  const loaded = await load(workspace, options, values.maxDiffBytes, notices);
  for (const { path } of loaded.change.files) syntax.prepare(path);
  return {
    ...loaded,
    model: isPublic && model && connection ? hideAddress(model, connection.baseUrl) : model,
    lenses: options.local ? [] : setup.lenses,
    checks,
    distrustMarkers,
    rules: { ...setup.rules, files: "files" in source ? source.files : source.instructions(loaded.change) },
    limits: values,
    scanSecrets,
    syntax,
    narrowed: (options.files?.length ?? 0) > 0,
    cache: store ? { store, parameters: connection?.extraParams, refresh: !values.cache } : undefined,
    knownSecrets: [...knownSecrets, ...(connection?.apiKey ? [connection.apiKey] : [])],
    objective: options.objective?.trim() || undefined,
    profile: values.profile,
    notices,
    signal: options.signal,
    withDiff: options.withDiff,
    onEvent: options.onEvent,
  };
}

/** In the common git dir, so that linked worktrees share it. A patch outside a repository uses the user's own. */
function cacheOf({ repository, project }: Workspace<Repository | null>): ReviewCache | null {
  const parent = repository ? join(repository.commonDir, "vetdiff") : userDataDir(project.env);
  return parent ? createReviewCache({ dir: join(parent, "cache") }) : null;
}

/** Null when only the local checks are to run. */
export function chooseModel(
  options: Pick<ReviewOptions, "local" | "model" | "requireModel">,
  settings: ResolvedSettings | null,
  env: Env,
  notices: string[],
): Model | null {
  if (options.local) return null;
  const model = options.model ?? (settings && configuredModel(settings, env));
  if (model) return model;
  if (options.requireModel) {
    const message = "A model is required, and neither a model nor an API key is set.";
    throw new VetdiffError("API_KEY_MISSING", message, { hint: HOW_TO_ADD_A_MODEL });
  }
  notices.push(`No model is configured, so only the local checks ran. ${HOW_TO_ADD_A_MODEL}`);
  return null;
}
