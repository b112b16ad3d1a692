import { execFile } from "node:child_process";
import { lstatSync, readFileSync, realpathSync, rmdirSync, rmSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeBytes, encodeBytes, systemCode, VetdiffError } from "@vetdiff/core";
import type { GitProject } from "@vetdiff/sdk";
import { writeFileAtomic } from "@vetdiff/system";
import { isInside } from "../paths.js";
import type { HookChange, HookName } from "./model.js";

/** The folder, in the common git dir, for all that belongs to this machine alone. */
export const OWN_FOLDER = "vetdiff-hooks";

/** One hook's place in a repository, and the account of what was done there. */
export class Site<Name extends HookName = HookName> {
  readonly change: HookChange;
  readonly launcher: string;

  constructor(
    readonly project: GitProject,
    readonly name: Name,
  ) {
    this.change = { name, files: [], notes: [] };
    this.launcher = join(project.repository.commonDir, OWN_FOLDER, name);
  }

  get repository(): GitProject["repository"] {
    return this.project.repository;
  }

  async write(path: string, text: string, mode?: number): Promise<void> {
    if (readText(path) === text && (mode === undefined || mode === (statOf(path)?.mode ?? 0) % 0o1000))
      return;
    await writeFileAtomic(path, encodeBytes(text), { mode });
    this.touched(path);
  }

  remove(path: string): void {
    if (!statOf(path)) return;
    rmSync(path);
    this.touched(path);
  }

  touched(path: string): void {
    if (!this.change.files.includes(path)) this.change.files.push(path);
  }

  note(text: string): void {
    this.change.notes.push(text);
  }

  /** Whether a commit could take the path in. */
  inWorkTree(path: string): boolean {
    const { root, commonDir } = this.repository;
    return root !== null && isInside(root, path) && !isInside(commonDir, path);
  }

  /** Git's answer, or null for exit 1, which from `config` and `check-ignore` means "none". */
  git(args: string[], cwd = this.repository.root ?? this.repository.gitDir): Promise<string | null> {
    return new Promise((resolve, reject) => {
      execFile("git", args, { cwd, env: this.project.env }, (cause, stdout, stderr) => {
        if (!cause || cause.code === 1) return resolve(cause ? null : stdout.replace(/\n$/, ""));
        const hint = "See whether git status and git config --list work in this repository.";
        reject(new VetdiffError("GIT_FAILED", `git ${args[0]} failed: ${stderr.trim()}`, { hint, cause }));
      });
    });
  }
}

export function conflict(message: string, hint: string): VetdiffError {
  return new VetdiffError("HOOK_CONFLICT", message, { hint });
}

/** Loses no byte, whatever the encoding. Null when no file is there. */
export function readText(path: string): string | null {
  const bytes = unlessMissing(() => readFileSync(path));
  return bytes && decodeBytes(bytes);
}

export function statOf(path: string): Stats | null {
  return unlessMissing(() => lstatSync(path));
}

export function isExecutable(path: string): boolean {
  const stats = statOf(realPath(path));
  // Windows has no such bit, and git there runs any hook that starts with `#!`.
  return stats !== null && (process.platform === "win32" || (stats.mode & 0o111) !== 0);
}

/** Follows the links in as much of the path as exists. */
export function realPath(path: string): string {
  return unlessMissing(() => realpathSync(path)) ?? join(realPath(dirname(path)), basename(path));
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds other files, or is gone already.
  }
}

function unlessMissing<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR", "ELOOP"].includes(systemCode(error) ?? "")) return null;
    throw error;
  }
}
