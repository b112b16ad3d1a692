// A running hook loads this package too, so the installer's code stays behind `import()`.
import { type Probe, type ProjectOptions, withGitProject } from "@vetdiff/sdk";
import type { HookChange, InstallOptions, LfsUploadOptions, UninstallOptions } from "./model.js";

/** Adds a hook beside any that is there. Run again, it only updates the program and the flags. */
export async function installHook(options: InstallOptions): Promise<HookChange> {
  return (await import("./install.js")).install(options);
}

/** Takes hooks out, and lists those that were there. */
export async function uninstallHook(options: UninstallOptions = {}): Promise<HookChange[]> {
  return (await import("./install.js")).uninstall(options);
}

/** Says of each installed hook whether it would run. It runs none, and outside a repository finds none. */
export async function checkHooks(options: ProjectOptions = {}): Promise<Probe[]> {
  return (await import("./check.js")).check(options);
}

/**
 * Uploads a push's Git LFS objects, if the installed `pre-push` hook stands where LFS's own would be. Call it once
 * the review has passed. It rejects when the upload fails, and the push must then be stopped.
 */
export async function uploadLfsObjects(options: LfsUploadOptions): Promise<void> {
  const [{ standInForLfs }, { Site }] = await Promise.all([import("./git-hook.js"), import("./site.js")]);
  return withGitProject(options, (project) => standInForLfs(new Site(project, "pre-push"), options));
}
