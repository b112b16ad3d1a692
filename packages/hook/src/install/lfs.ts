// Git LFS uploads its objects from a `pre-push` hook, which it adds unasked, and only where there is no hook yet.
// So where ours came first, a push would send the pointers and leave their content behind. Ours does that job too.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { VetdiffError } from "@vetdiff/core";
import type { LfsUploadOptions } from "./model.js";
import { readText, type Site, statOf } from "./site.js";

const CALLS_LFS = /^[^#\n]*\blfs\W+pre-push\b/m;

/** Whether one of these hook files runs LFS's upload. */
export function callsLfs(paths: readonly string[]): boolean {
  return paths.some((path) => CALLS_LFS.test(readText(path) ?? ""));
}

/** Whether LFS has stored content in this repository, which a push may have to upload. */
export async function hasLfsObjects({ repository }: Pick<Site, "repository">): Promise<boolean> {
  const storage = (await repository.config.get("lfs.storage")) || "lfs";
  const folder = resolve(repository.commonDir, storage, "objects");
  return statOf(folder) !== null && readdirSync(folder).length > 0;
}

/** Does what LFS's own hook would, and says whether it did. A failure is an error, which stops the push. */
export async function runLfsUpload(site: Site, options: LfsUploadOptions): Promise<boolean> {
  const hasObjects = await hasLfsObjects(site);
  if (!hasObjects && !(await tracksWithLfs(site, options.input))) return false;
  if (!(await hasLfsProgram(site))) {
    const message = "This repository uses Git LFS, and git-lfs was not found, so no LFS object is uploaded.";
    const hint = "Install git-lfs, or put it on this program's PATH, and push again.";
    if (hasObjects) throw new VetdiffError("GIT_FAILED", `${message} The push was stopped.`, { hint });
    // Someone who has never had git-lfs has nothing to upload, and may still push other work.
    options.onOutput?.(`${message}\n`);
    return false;
  }
  const { cwd, env } = site.project;
  const args = ["lfs", "pre-push", options.remote, options.url];
  // Not `runProcess`, whose process group has no terminal: git-lfs may have to ask for a password.
  const child = spawn("git", args, { cwd, env, signal: options.signal });
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => options.onOutput?.(text));
  // A closed pipe shows in the exit code.
  child.stdin.on("error", () => {}).end(options.input);
  const [code] = await once(child, "close");
  if (code === 0) return true;
  throw new VetdiffError("GIT_FAILED", "Git LFS could not upload its objects, so the push was stopped.", {
    hint: "Mend what it reports above, and push again.",
  });
}

/** Writes those of LFS's hooks that the folder lacks. LFS itself gives up on all of them when it meets ours. */
export async function addMissingLfsHooks(site: Site, folder: string): Promise<void> {
  if (!(await hasLfsProgram(site))) return;
  const draft = mkdtempSync(join(site.project.env.TMPDIR || tmpdir(), "vetdiff-lfs-"));
  try {
    await site.git(["-c", `core.hooksPath=${draft}`, "lfs", "update"]);
    for (const name of readdirSync(draft)) {
      const path = join(folder, name);
      if (!statOf(path)) await site.write(path, readText(join(draft, name)) ?? "", 0o755);
    }
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

async function hasLfsProgram(site: Site): Promise<boolean> {
  return (await site.git(["lfs", "version"])) !== null;
}

/** Whether a `.gitattributes` in one of the pushed commits hands files to LFS. */
async function tracksWithLfs(site: Site, input: string): Promise<boolean> {
  const branches = input.matchAll(/ (?!0+ )([0-9a-f]+) refs\/heads\/\S+ [0-9a-f]+$/gm);
  for (const [, commit = ""] of branches) {
    const args = ["grep", "-q", "-e", "^[^#]*filter=lfs", commit, "--", ":(top,glob)**/.gitattributes"];
    if ((await site.git(args)) !== null) return true;
  }
  return false;
}
