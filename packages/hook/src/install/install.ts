import { dirname, isAbsolute, resolve } from "node:path";
import { invalidArgument, makeVisible, VetdiffError } from "@vetdiff/core";
import { type GitProject, type ProjectOptions, withGitProject } from "@vetdiff/sdk";
import { withProjectLock } from "@vetdiff/system";
import { AGENTS, type AgentName } from "../agents/protocols.js";
import { connectAgent, disconnectAgent } from "./agent-hook.js";
import { decideOnModel } from "./expected-model.js";
import { connectGitHook, disconnectGitHook } from "./git-hook.js";
import { GIT_HOOKS, isGitHook, launcherScript, readLaunch } from "./launcher.js";
import type { GitHookName, HookChange, HookName, InstallOptions, UninstallOptions } from "./model.js";
import { readText, removeIfEmpty, Site, statOf } from "./site.js";

export const HOOKS: readonly HookName[] = [...GIT_HOOKS, ...AGENTS];
const PUSH_OPTIONS = "receive.advertisePushOptions";

/** Adds a hook beside any that is there. Run again, it only updates the program and the flags. */
export async function installHook(options: InstallOptions): Promise<HookChange> {
  const { name = "pre-commit", program } = options;
  checkName(name);
  if (program?.length !== 2 || !program.every(isAbsolute)) {
    const hint = "Give the absolute paths of Node and of vetdiff's bin.js.";
    throw invalidArgument("`program` must be two absolute paths.", hint);
  }
  return withLockedProject(options, async (project) => {
    if (project.repository.root === null && name !== "pre-receive" && name !== "pre-push") {
      const hint = "Run it in a working tree. A server's gate is: vetdiff hook install pre-receive";
      throw new VetdiffError("NO_WORK_TREE", `The ${name} hook needs a working tree.`, { hint });
    }
    const args = withAbsoluteConfig(options.args ?? [], project.cwd);
    const site = siteOf(project, name);
    const earlier = readText(site.launcher);
    const expectsModel = (await decideOnModel(site, args, readLaunch(earlier ?? ""))) || undefined;
    // The launcher comes first, so that no commit or push meets a hook that lacks it.
    await site.write(site.launcher, launcherScript(name, { program, args, expectsModel }), 0o755);
    try {
      await (isGitSite(site) ? connectGitHook(site) : connectAgent(site));
    } catch (error) {
      if (earlier === null) removeLauncher(site);
      else await site.write(site.launcher, earlier);
      throw error;
    }
    const allowsOverride = args.some((arg) => /^--allow-override(=|$)/.test(arg));
    if (name === "pre-receive") await setPushOptions(site, allowsOverride);
    return site.change;
  });
}

/** Takes hooks out, and lists those that were there. */
export async function uninstallHook(options: UninstallOptions = {}): Promise<HookChange[]> {
  if (options.name !== undefined) checkName(options.name);
  return withLockedProject(options, async (project) => {
    const changes: HookChange[] = [];
    for (const name of options.name ? [options.name] : HOOKS) {
      const site = siteOf(project, name);
      await (isGitSite(site) ? disconnectGitHook(site) : disconnectAgent(site));
      if (name === "pre-receive") await setPushOptions(site, false);
      removeLauncher(site);
      if (site.change.files.length > 0) changes.push(site.change);
    }
    return changes;
  });
}

export function siteOf(project: GitProject, name: HookName): Site<GitHookName> | Site<AgentName> {
  return new Site(project, name) as Site<GitHookName> | Site<AgentName>;
}

export function isGitSite(site: Site): site is Site<GitHookName> {
  return isGitHook(site.name);
}

/** Hooks share files, such as `info/exclude` and lefthook's config, which are read, edited and written back. */
function withLockedProject<T>(
  options: ProjectOptions,
  work: (project: GitProject) => Promise<T>,
): Promise<T> {
  return withGitProject(options, (project) =>
    withProjectLock(project.repository, options.signal, () => work(project)),
  );
}

function removeLauncher(site: Site): void {
  site.remove(site.launcher);
  removeIfEmpty(dirname(site.launcher));
}

function checkName(name: HookName): void {
  if (HOOKS.includes(name)) return;
  throw invalidArgument(`There is no hook named "${makeVisible(String(name))}".`, `Use ${HOOKS.join(", ")}.`);
}

/** Git runs the hook in another folder than the one that the person typed the path in. */
function withAbsoluteConfig(args: readonly string[], cwd: string): string[] {
  return args.map((arg, index) => {
    if (args[index - 1] === "--config") return resolve(cwd, arg);
    return arg.startsWith("--config=") ? `--config=${resolve(cwd, arg.slice("--config=".length))}` : arg;
  });
}

/** An override arrives as a push option, which git refuses unless it is told to take them. */
async function setPushOptions(site: Site, isWanted: boolean): Promise<void> {
  const record = `${site.launcher}.push-options`;
  const { config } = site.repository;
  if (isWanted) {
    if (await config.isTrue(PUSH_OPTIONS)) return;
    await site.write(record, await config.get(PUSH_OPTIONS, { local: true }));
    await config.set(PUSH_OPTIONS, "true");
    site.note(`${PUSH_OPTIONS} is now true, so that a push can carry an override.`);
  } else if (statOf(record)) {
    const before = readText(record);
    if ((await config.get(PUSH_OPTIONS, { local: true })) === "true")
      await config.set(PUSH_OPTIONS, before || null);
    site.remove(record);
  }
}
