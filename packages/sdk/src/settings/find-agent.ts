import { access, constants, stat } from "node:fs/promises";
import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "../project/project.js";

const AGENTS = ["claude", "codex", "gemini"];

/** The first agent CLI on `PATH` that has a preset. It is looked at, and never run. */
export async function findAgent(env: Env): Promise<string | null> {
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const ending = process.platform === "win32" ? ".exe" : "";
  for (const agent of AGENTS) {
    const found = await Promise.all(folders.map((folder) => isProgram(join(folder, agent + ending))));
    if (found.includes(true)) return agent;
  }
  return null;
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
