import { once } from "node:events";
import { resolve } from "node:path";
import { invalidArgument } from "@vetdiff/core";
import type { ForgeKind } from "@vetdiff/forges";
import { readRepositories, startService, startWorker, type WorkerOptions } from "@vetdiff/service";
import { EXIT, type Host, print } from "../host.js";
import { type HowFlags, reviewOptionsOf } from "../review-flags.js";

export interface ServiceFlags extends HowFlags {
  config?: string;
  repo?: string[];
  forge?: ForgeKind;
  forgeUrl?: string;
  port?: number;
  host?: string;
  basePath?: string;
  dataDir?: string;
  workers?: number;
}

// Beyond the service's own grace, and within the 30 seconds that Kubernetes allows.
const STOP_MS = 29_000;

export async function serviceCommand(host: Host, flags: ServiceFlags): Promise<number> {
  const { port, basePath } = flags;
  const options = { ...(await optionsOf(host, flags)), port, host: flags.host, basePath };
  return untilStopped(host, await startService(options));
}

export async function workerCommand(host: Host, flags: ServiceFlags): Promise<number> {
  if ((flags.port ?? flags.host ?? flags.basePath) !== undefined)
    throw invalidArgument("A worker does not listen.", "Drop --port, --host and --base-path.");
  return untilStopped(host, await startWorker(await optionsOf(host, flags)));
}

async function optionsOf(host: Host, flags: ServiceFlags): Promise<WorkerOptions> {
  const { config, repo, forge, forgeUrl: url, dataDir, workers } = flags;
  if (flags.preview || flags.sandboxOnly)
    throw invalidArgument(
      "--preview and --sandbox-only are not for a service.",
      "Try one pull request with `vetdiff review --pr`.",
    );
  const repositories = config
    ? await readRepositories(resolve(host.cwd, config))
    : repo?.map((name) => ({ repo: name, forge, url }));
  if (!repositories)
    throw invalidArgument(
      "No repository is named.",
      "Pass --repo owner/name, or --config with a file that lists them.",
    );
  const { objective, lenses, profile, local, settings } = reviewOptionsOf(host, flags);
  return {
    repositories,
    env: host.env,
    dataDir: dataDir ? resolve(host.cwd, dataDir) : undefined,
    workers,
    review: { objective, lenses, profile, local, settings },
    log: (entry) => print(host.stdout, JSON.stringify(entry)),
  };
}

async function untilStopped(host: Host, running: { stop(): Promise<void> }): Promise<number> {
  host.expectSignal(STOP_MS);
  if (!host.signal.aborted) await once(host.signal, "abort");
  await running.stop();
  return EXIT.ok;
}
