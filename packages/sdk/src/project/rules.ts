import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Lens, Profile, Rules } from "@vetdiff/core";
import { parseLens, parseProfile } from "@vetdiff/lenses";
import { userConfigDir } from "@vetdiff/system";
import { parseJson } from "../settings/json.js";
import { readDismissals } from "./dismissals.js";
import { projectFiles, readDocument, readProjectDocument } from "./documents.js";
import { PROJECT_DIR, PROMPT_FILE } from "./paths.js";
import type { Project } from "./project.js";
import { readUserContext } from "./user-context.js";
import { type ListedFiles, unlessAbsent } from "./working-files.js";

/**
 * Reads what the project and the user say about how to review, from `files` or else the working tree.
 * Per-path instructions are a setting, so they are not among the result's rules.
 */
export async function readRuleFiles(
  project: Project,
  files?: ListedFiles,
): Promise<{ rules: Rules; customLenses: Lens[]; customProfiles: Profile[] }> {
  const source = files ?? projectFiles(project);
  const systemPrompt = (await readProjectDocument(project, PROMPT_FILE, files))?.trim() || undefined;
  const userContext = (await readUserContext(project, files)) ?? undefined;
  const lenses = await customFiles(project, source, "lenses", ".md");
  const customLenses = lenses.map(({ id, text, path }) => parseLens(id, text, path));
  const customProfiles: Profile[] = [];
  for (const { id, text, path } of await customFiles(project, source, "profiles", ".json")) {
    customProfiles.push(parseProfile(id, await parseJson(text, path), path));
  }
  const dismissals = await readDismissals(project, files);
  return { rules: { systemPrompt, userContext, dismissals, files: source }, customLenses, customProfiles };
}

/** One file for each id: the project's where it has one, and otherwise the user's. */
async function customFiles(project: Project, files: ListedFiles | undefined, folder: string, suffix: string) {
  const found = new Map<string, { id: string; path: string; text: string }>();
  const add = async (path: string, read: () => Promise<string | null>) => {
    const name = basename(path).toLowerCase();
    // Editors and macOS leave hidden files beside the real ones.
    if (!name.endsWith(suffix) || name.startsWith(".") || name === "readme.md") return;
    const id = name.slice(0, -suffix.length);
    const text = await read();
    if (text !== null) found.set(id, { id, path, text });
  };
  const home = userConfigDir(project.env);
  if (home !== null) {
    for (const name of (await unlessAbsent(readdir(join(home, folder))))?.sort() ?? []) {
      const path = join(home, folder, name);
      await add(path, () => readDocument(path));
    }
  }
  for (const path of (await files?.list(`${PROJECT_DIR}/${folder}`)) ?? []) {
    await add(path, () => readProjectDocument(project, path, files));
  }
  return [...found.values()];
}
