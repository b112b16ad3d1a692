import { randomUUID } from "node:crypto";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ModelReply, ModelRequest } from "@vetdiff/core";
import { throwIfAborted } from "@vetdiff/core";
import { runProcess } from "@vetdiff/system";
import { agentError, folderError } from "./errors.js";
import { type Agent, MAX_OUTPUT_BYTES } from "./options.js";
import type { Output } from "./output.js";
import { PRESETS, type Preset } from "./presets.js";
import { promptOf } from "./prompt.js";

/** Variables that point at the repository or at a parent agent, and those that may hold our key. */
const WITHHELD =
  /^(GIT_|(AI_REVIEW|AGENT_PRECOMMIT)_(OPENAI_|(EXTRA_PARAMS|MODEL|AGENT)$)|(OLDPWD|INIT_CWD|CLAUDECODE|(CLAUDE|GEMINI)_PROJECT_DIR)$)/i;

/**
 * Runs the agent once. Its working folder and its temporary folder are inside a private one that is then removed,
 * since an agent may write the prompt to either, as Gemini CLI does in the report of a failed request.
 */
export async function complete(agent: Agent, request: ModelRequest): Promise<ModelReply> {
  const preset = agent.preset && PRESETS[agent.preset];
  const prompt = promptOf(request);
  const root = await mkdtemp(join(tmpdir(), "vetdiff-agent-")).catch(folderError);
  // The name is unique, so what an agent files under it belongs to this run.
  const name = `vetdiff-${randomUUID()}`;
  const [cwd, temp] = [join(root, name), join(root, "tmp")];
  try {
    await Promise.all([mkdir(cwd), mkdir(temp)]).catch(folderError);
    await writeSettings(cwd, preset).catch(folderError);
    throwIfAborted(request.signal);
    const modelFlag = agent.model ? [`--model=${agent.model}`] : [];
    const result = await runProcess({
      command: preset ? [agent.name, ...preset.args, ...modelFlag] : agent.command,
      input: preset?.escape?.(prompt) ?? prompt,
      cwd,
      env: { ...environmentOf(agent), ...preset?.env, PWD: cwd, TMPDIR: temp, TMP: temp, TEMP: temp },
      timeoutMs: agent.timeoutMs,
      maxStdoutBytes: MAX_OUTPUT_BYTES,
      killLeftovers: true,
      signal: request.signal,
    });
    throwIfAborted(request.signal);
    const output = preset ? preset.read(result.stdout, result.stderr) : readPlain(result.stdout);
    if (result.exitCode === 0 && !result.stopped && output.reply) return output.reply;
    throw agentError(agent, result, output, preset);
  } finally {
    // A folder that cannot be removed must not cost the answer.
    const folders = [root, ...(preset?.sessionFolders?.(name, agent.env) ?? [])];
    await Promise.allSettled(folders.map((folder) => rm(folder, { recursive: true, force: true })));
  }
}

async function writeSettings(cwd: string, preset: Preset | undefined): Promise<void> {
  for (const [path, settings] of Object.entries(preset?.files ?? {})) {
    await mkdir(dirname(join(cwd, path)), { recursive: true });
    await writeFile(join(cwd, path), JSON.stringify(settings));
  }
}

function environmentOf({ env, model }: Agent): Agent["env"] {
  const kept = Object.entries(env).filter(([name]) => !WITHHELD.test(name));
  return { ...Object.fromEntries(kept), AI_REVIEW_MODEL: model, AI_REVIEW_INSIDE_AGENT: "1" };
}

function readPlain(stdout: string): Output {
  return stdout.trim() ? { reply: { text: stdout } } : {};
}
