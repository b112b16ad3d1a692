import { type Lens, type Rules, type Severity, VetdiffError } from "@vetdiff/core";
import { selectLenses } from "@vetdiff/lenses";
import { hashOf } from "@vetdiff/utils";
import type { Project } from "../project/project.js";
import { loadRules } from "../project/rules.js";
import type { ListedFiles } from "../project/working-files.js";
import { loadSettings, thresholdsOf } from "../settings/load.js";
import type { ResolvedSettings, Settings } from "../settings/model.js";
import type { ReviewOptions } from "./options.js";

/** Where the code goes, and with what credentials. It is never stored. */
export type Connection = Pick<ResolvedSettings, "apiKey" | "baseUrl" | "extraParams" | "agent">;

/** All else that the settings and rules say about a review. It is plain data, so a gate can keep it. */
export interface Setup {
  values: Omit<ResolvedSettings, keyof Connection> & { failOn: Severity; minSeverity: Severity };
  lenses: Lens[];
  rules: Omit<Rules, "files">;
  notices: string[];
  /** A hash of the connection, but for its key. */
  connection: string;
}

export interface LoadedSetup {
  setup: Setup;
  connection: Connection;
  /** Where `AGENTS.md` and `CLAUDE.md` are looked for. */
  files: Rules["files"];
}

export interface SetupSource {
  /** Holds `.ai-review` and the instructions. The working tree when absent. */
  files?: ListedFiles;
  /** For settings that nothing else sets. */
  defaults?: Partial<ResolvedSettings>;
}

const NO_FILES = { read: async () => null };

export async function readSetup(
  project: Project,
  options: Pick<ReviewOptions, "settings" | "profile" | "lenses">,
  { files, defaults = {} }: SetupSource = {},
): Promise<LoadedSetup> {
  const given = { ...options.settings, ...(options.profile !== undefined && { profile: options.profile }) };
  const [
    settings,
    {
      rules: { files: source, ...rules },
      customLenses,
      customProfiles,
    },
  ] = await Promise.all([loadSettings(project, given, files), loadRules(project, files)]);
  const { apiKey, baseUrl, extraParams, agent, ...values } = settings.values;
  const connection = { apiKey, baseUrl, extraParams, agent };
  const { lenses, profile } = selectLenses({
    lenses: options.lenses ?? values.lenses,
    profile: values.profile,
    customLenses,
    customProfiles,
  });
  const { failOn = "high", minSeverity = "nit" } = thresholdsOf(settings, profile);
  const unset = Object.entries(defaults).filter(([key]) => settings.rank(key as keyof Settings) === 0);
  const setup: Setup = {
    values: { ...values, ...Object.fromEntries(unset), profile: profile?.id, failOn, minSeverity },
    lenses,
    rules: { ...rules, instructions: values.instructions },
    notices: settings.notices,
    connection: hashOfConnection(connection),
  };
  return { setup, connection, files: source };
}

/** The connection that a kept setup was made with, from where it is set today. */
export async function reconnect(project: Project, setup: Setup, given: Settings = {}): Promise<Connection> {
  const { apiKey, baseUrl, extraParams, agent } = (await loadSettings(project, given, NO_FILES)).values;
  const connection = { apiKey, baseUrl, extraParams, agent };
  if (hashOfConnection(connection) === setup.connection) return connection;
  throw new VetdiffError(
    "INVALID_SETTINGS",
    "The model's endpoint, parameters or agent differ from when this review was asked for.",
    { hint: "Check AI_REVIEW_OPENAI_BASE_URL, AI_REVIEW_EXTRA_PARAMS and AI_REVIEW_AGENT, then ask again." },
  );
}

function hashOfConnection({ baseUrl, extraParams, agent }: Connection): string {
  return hashOf(baseUrl, extraParams, agent ?? null);
}
