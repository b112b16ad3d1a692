import { invalidArgument, makeVisible } from "@vetdiff/core";
import type { ForgeKind, RepositoryLocation } from "../forge.js";

export const HOMES: Record<ForgeKind, string> = {
  github: "https://github.com",
  azure: "https://dev.azure.com",
  gitlab: "https://gitlab.com",
  gitea: "https://gitea.com",
};
const KINDS_BY_HOST: [RegExp, ForgeKind][] = [
  [/^github\.com$|\.ghe\.com$/, "github"],
  [/^dev\.azure\.com$|\.visualstudio\.com$/, "azure"],
  [/^gitlab\.com$/, "gitlab"],
  [/^(gitea\.com|codeberg\.org)$/, "gitea"],
];
const KINDS_BY_API: Record<string, ForgeKind> = { v1: "gitea", v3: "github", v4: "gitlab" };

/** The organization may be given at the end of the address, at the start of the name, or in both. */
export function azureLocation(url: string, repo: string): RepositoryLocation {
  const { origin, pathname } = new URL(url);
  const split = (path: string) => path.split("/").filter((part) => part && part !== "_git");
  const [above, named] = [split(decodeURIComponent(pathname)), split(repo)];
  if (named.length === 3 && above.at(-1)?.toLowerCase() === named[0]?.toLowerCase()) above.pop();
  // A repository that is named like its project may leave the project out.
  const parts = [...above, ...named, ...(named.length === 1 ? named : [])];
  const name = checkRepoName(
    parts.slice(-3).join("/"),
    /^[^/?#%\\]+(\/[^/?#%\\]+){2}$/,
    "organization/project/repository",
  );
  return { kind: "azure", url: [origin, ...parts.slice(0, -3)].join("/"), repo: name };
}

export function webAddress(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : null;
  if (!url?.protocol.startsWith("http") || url.username || url.password)
    throw invalidArgument(
      "The host's address is not an http or https URL without a login.",
      "Pass --forge-url like https://git.example.com.",
    );
  const origin = url.origin.replace(/\/\/api\.(github\.com|[\w-]+\.ghe\.com)$/, "//$1");
  return origin + url.pathname.replace(/(\/api\/v[134])?\/*$/, "");
}

export function checkRepoName(repo: string, shape: RegExp, words: string): string {
  if (shape.test(repo) && !/(^|\/)\.\.?(\/|$)/.test(repo)) return repo;
  throw invalidArgument(`"${makeVisible(repo)}" is not a repository's name.`, `Pass --repo ${words}.`);
}

/** By a well-known host's name, or else by the version at the end of its API's address. */
export function kindOf(url: string, apiUrl = ""): ForgeKind | undefined {
  const known = KINDS_BY_HOST.find(([pattern]) => pattern.test(hostOf(url)))?.[1];
  return known ?? KINDS_BY_API[/\/api\/(v\d)\/*$/.exec(apiUrl)?.[1] ?? ""];
}

export function hostOf(url = ""): string {
  return URL.canParse(url) ? new URL(url).hostname : "";
}
