import { resolve } from "node:path";
import { isVetdiffError, throwIfAborted, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { openRepository, type Repository } from "@vetdiff/git-adapters";
import type { Env, Project } from "./project/project.js";
import { sparseFiles } from "./project/sparse-files.js";

/** Where a call works. */
export interface ProjectOptions {
  /** Any folder of the repository. The process's own when absent. */
  cwd?: string;
  /** The process's own when absent. With `{}`, no variable and no file of the user's home is read. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
}

export interface Workspace<R extends Repository | null = Repository> {
  cwd: string;
  repository: R;
  project: Project;
}

/** Runs `work` with the repository open, and gives whatever it throws a code and a hint. */
export function inRepository<T>(
  options: ProjectOptions,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  return withOpened(options, openRepository, work);
}

/** The same, for work that can do without a repository, and without git. */
export function inFolder<T>(
  options: ProjectOptions,
  work: (workspace: Workspace<Repository | null>) => Promise<T>,
): Promise<T> {
  const open = (where: Parameters<typeof openRepository>[0]) =>
    openRepository(where).catch((error: unknown) => {
      if (isVetdiffError(error, "NOT_A_REPOSITORY") || isVetdiffError(error, "GIT_NOT_FOUND")) return null;
      throw error;
    });
  return withOpened(options, open, work);
}

async function withOpened<R extends Repository | null, T>(
  { cwd: given = ".", env = process.env, signal }: ProjectOptions,
  open: (where: { cwd: string; env: Env; signal?: AbortSignal }) => Promise<R>,
  work: (workspace: Workspace<R>) => Promise<T>,
): Promise<T> {
  let repository: R | undefined;
  try {
    throwIfAborted(signal);
    const cwd = absoluteFolder(given);
    // PATH only says where git is, so it is the one thing that an empty `env` still gets.
    const opened = await open({ cwd, env: { ...env, PATH: env.PATH ?? process.env.PATH }, signal });
    repository = opened;
    const project: Project = {
      root: opened && (opened.root ?? opened.gitDir),
      bare: opened?.root === null,
      env,
      files: opened ? sparseFiles(opened) : undefined,
      isTracked: async (path) => opened !== null && opened.root !== null && opened.isTracked(path),
    };
    return await work({ cwd, repository: opened, project });
  } catch (error) {
    throwIfAborted(signal);
    throw toVetdiffError(error);
  } finally {
    await repository?.close();
  }
}

function absoluteFolder(folder: string): string {
  try {
    return resolve(folder);
  } catch (cause) {
    const hint = "Change to a folder that exists, or give -C an absolute path.";
    throw new VetdiffError("FILE_NOT_FOUND", "The current folder has been removed.", { hint, cause });
  }
}
