import { type ErrorInfo, isVetdiffError, throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { selectLenses } from "@vetdiff/lenses";
import { plural } from "@vetdiff/utils";
import { type ProjectOptions, withGitProject, withProject } from "./project/open.js";
import type { Env, Project } from "./project/project.js";
import { readRuleFiles } from "./project/rules.js";
import { configuredModel, HOW_TO_ADD_A_MODEL } from "./review/choose-model.js";
import { openReviewStore } from "./review-store.js";
import { findAgent } from "./settings/find-agent.js";
import { type LoadedSettings, loadSettings } from "./settings/load.js";
import type { ResolvedSettings, Settings } from "./settings/model.js";

export interface Diagnosis {
  /** False when a probe has the status `error`. */
  ok: boolean;
  probes: Probe[];
  /** Each setting that has a value, and where it came from. Credentials are masked. */
  settings: { name: string; value: string; source: string }[];
}

export interface Probe {
  name: string;
  status: "ok" | "warning" | "error";
  detail: string;
  hint?: string;
  code?: ErrorInfo["code"];
}

type ProbeResult = Omit<Probe, "name">;

const PROBE_TIMEOUT_SECONDS = 60;

/** Says whether vetdiff can work here. With a model configured, it asks it one small question. */
export function doctor(options: ProjectOptions & { settings?: Settings } = {}): Promise<Diagnosis> {
  return withProject(options, async (project) => {
    const probes: Probe[] = [];
    const probe = async (name: string, run: () => Promise<ProbeResult>): Promise<void> => {
      const result = await run().catch((error: unknown): ProbeResult => {
        throwIfAborted(options.signal);
        const { code, message, hint } = toVetdiffError(error);
        return { status: "error", detail: message, hint, code };
      });
      probes.push({ name, ...result });
    };

    await probe("repository", () => describeRepository(project, options));
    let loaded: LoadedSettings | undefined;
    await probe("settings", async () => {
      loaded = await loadSettings(project, options.settings ?? {});
      return loaded.notices.length > 0
        ? { status: "warning", detail: loaded.notices.join(" ") }
        : { status: "ok", detail: "valid" };
    });
    const values = loaded?.values;
    await probe("rules", async () => {
      const { rules, customLenses, customProfiles } = await readRuleFiles(project);
      const { lenses } = selectLenses({ ...values, customLenses, customProfiles });
      const prompt = rules.systemPrompt ? "the project's system prompt" : "the built-in system prompt";
      const ids = lenses.map(({ id }) => id).join(", ");
      return { status: "ok", detail: `${prompt}; ${plural(lenses.length, "lens", "lenses")}: ${ids}` };
    });
    await probe("reviews", async () => {
      const dir = (await openReviewStore(project))?.dir;
      return dir
        ? { status: "ok", detail: `saved in ${dir}` }
        : { status: "warning", detail: "not saved", hint: "Set HOME." };
    });
    if (values) await probe("model", () => describeModel(values, project.env, options.signal));
    const settings = loaded ? listSettings(loaded.values, loaded.sources) : [];
    return { ok: probes.every(({ status }) => status !== "error"), probes, settings };
  });
}

async function describeRepository(project: Project, options: ProjectOptions): Promise<ProbeResult> {
  if (project.root) return { status: "ok", detail: project.bare ? `${project.root} (bare)` : project.root };
  try {
    // Opening it again raises the reason: no repository, or no git.
    return await withGitProject(options, async () => ({ status: "ok", detail: "found" }));
  } catch (error) {
    if (!isVetdiffError(error, "NOT_A_REPOSITORY")) throw error;
    return { status: "warning", detail: "none here, so only --diff works", hint: error.hint };
  }
}

async function describeModel(values: ResolvedSettings, env: Env, signal?: AbortSignal): Promise<ProbeResult> {
  const timeoutSeconds = Math.min(values.timeoutSeconds, PROBE_TIMEOUT_SECONDS);
  const model = configuredModel({ ...values, timeoutSeconds }, env);
  if (!model) {
    const agent = await findAgent(env);
    const hint = agent
      ? `${agent} is installed. To review with it: export AI_REVIEW_AGENT=${agent}`
      : HOW_TO_ADD_A_MODEL;
    return { status: "warning", detail: "none, so only the local checks run", hint };
  }
  const { probeModel } = await import("./review/pipeline.js");
  const started = Date.now();
  await probeModel(model, signal);
  return { status: "ok", detail: `${model.id} answered in ${((Date.now() - started) / 1000).toFixed(1)} s` };
}

function listSettings(values: ResolvedSettings, sources: Record<string, string>): Diagnosis["settings"] {
  return Object.entries(values).flatMap(([name, value]: [string, unknown]) =>
    value === undefined ? [] : [{ name, value: display(name, value), source: sources[name] ?? "default" }],
  );
}

function display(name: string, value: unknown): string {
  if (name === "apiKey") return "(set)";
  // Any other word of a command line may be a key.
  if (name === "agent") return /^[\w./-]+$/.test(String(value)) ? String(value) : "(a command)";
  if (name === "baseUrl")
    return String(value)
      .replace(/\/\/[^/]*@/, "//…@")
      .replace(/\?.*/, "?…");
  if (name === "extraParams") return JSON.stringify(value, maskParameter);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Some gateways take credentials as parameters, under any name, so only short words are shown. */
function maskParameter(name: string, value: unknown): unknown {
  const isWord = typeof value !== "string" || /^[a-z_-]{0,15}$/.test(value);
  return isWord && !/key|secret|auth|passw|token$/i.test(name) ? value : "…";
}
