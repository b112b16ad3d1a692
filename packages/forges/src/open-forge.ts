import type { Forge, ForgeKind, ForgeOptions } from "./forge.js";

const HOSTS: Record<ForgeKind, () => Promise<(options: ForgeOptions) => Forge>> = {
  github: async () => (await import("./hosts/github.js")).createGitHub,
  azure: async () => (await import("./hosts/azure.js")).createAzure,
  gitlab: async () => (await import("./hosts/gitlab.js")).createGitLab,
  gitea: async () => (await import("./hosts/gitea.js")).createGitea,
};

/** Loads the one host's client. */
export async function openForge(options: ForgeOptions): Promise<Forge> {
  return (await HOSTS[options.kind]())(options);
}
