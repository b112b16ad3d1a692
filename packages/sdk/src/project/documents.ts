import type { Stats } from "node:fs";
import { lstat, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { decodeDocument, encodeBytes, type FileSource, VetdiffError } from "@vetdiff/core";
import { invalid } from "../settings/faults.js";
import { parseJson } from "../settings/json.js";
import { PROJECT_DIR } from "./paths.js";
import type { Project } from "./project.js";
import { type ListedFiles, unlessAbsent, workingFiles } from "./working-files.js";

/** The project's working tree. Undefined outside a repository. */
export function projectFiles({ root, files }: Project): ListedFiles | undefined {
  return files ?? (root === null ? undefined : workingFiles(root));
}

/** The text of one of the project's own files, from `files` or else the working tree. Null when absent. */
export async function readProjectDocument(
  project: Project,
  path: string,
  files?: FileSource,
): Promise<string | null> {
  const { root } = project;
  const bytes = await (files ?? projectFiles(project))?.read(path);
  if (bytes) return decodeDocument(bytes);
  if (!files && root !== null && (await entryAt(join(root, path)))?.isDirectory()) throw notAFile(path);
  return null;
}

/** One of the project's own JSON files, parsed. Undefined when it is absent or empty. */
export async function readProjectJson(project: Project, path: string, files?: FileSource): Promise<unknown> {
  return parseJson((await readProjectDocument(project, path, files)) ?? "", path);
}

/** The text of one of the user's own files, wherever its symlinks lead. Null when absent. */
export async function readDocument(path: string): Promise<string | null> {
  const file = encodeBytes(path);
  const entry = await unlessAbsent(stat(file));
  if (entry?.isDirectory()) throw notAFile(path);
  const bytes = entry && (await unlessAbsent(readFile(file)));
  return bytes && decodeDocument(bytes);
}

/** What is at a path itself, without following a symlink there. */
export function entryAt(path: string): Promise<Stats | null> {
  return unlessAbsent(lstat(encodeBytes(path)));
}

/** The project's root, once it is clear that writing in `.ai-review` stays in it. */
export async function writableRoot({ root }: Project): Promise<string> {
  if (root === null) {
    const hint = "Run it inside one, or make one with git init.";
    throw new VetdiffError("NOT_A_REPOSITORY", "This needs a git repository.", { hint });
  }
  const entry = await entryAt(join(root, PROJECT_DIR));
  if (entry && !entry.isDirectory()) throw notAFolder(PROJECT_DIR, entry);
  return root;
}

export function notAFile(path: string): VetdiffError {
  return invalid(`${path} is a folder, not a file.`, "Move the folder away, or put a file in its place.");
}

export function notAFolder(path: string, entry: Stats): VetdiffError {
  const what = entry.isSymbolicLink() ? "a symlink, which vetdiff does not write through" : "not a folder";
  return invalid(`${path} is ${what}.`, "Move it away, or put a folder in its place.");
}
