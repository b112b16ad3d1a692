import { makeVisible } from "@vetdiff/core";
import type { ForgeKind, Place } from "../forge.js";
import { azurePlace, HOMES, invalid, kindOf, webAddress } from "./addresses.js";

export type Env = Record<string, string | undefined>;
/** What a remote, a link or CI says about where a pull request is. */
export type Clue = Partial<Place> & { number?: string };

const PULL_PATHS: [RegExp, ForgeKind][] = [
  [/^(.*)\/pullrequest\/(\d+)/i, "azure"],
  [/^(.*)\/-\/merge_requests\/(\d+)/, "gitlab"],
  [/^(.*)\/pulls\/(\d+)/, "gitea"],
  [/^(.*)\/pull\/(\d+)/, "github"],
];

/** The host and the path of a remote, over HTTP or SSH. Null for a local one, or one that makes no sense. */
export function parseRemote(remote: string): Clue | null {
  try {
    return readRemote(remote);
  } catch {
    return null;
  }
}

function readRemote(remote: string): Clue | null {
  const address = remote.includes("://")
    ? remote
    : remote.replace(/^(?:[^@/]+@)?([^:/]{2,}):\/?/, "ssh://$1/");
  if (!/^(https?|ssh|git):/.test(address) || !URL.canParse(address)) return null;
  const { protocol, hostname, origin, pathname } = new URL(address);
  const path = decodeURIComponent(pathname).replace(/^\/+|(\.git)?\/*$/g, "");
  if (/^(ssh\.dev\.azure|vs-ssh\.visualstudio)\.com$/.test(hostname))
    return { kind: "azure", url: HOMES.azure, repo: path.replace(/^v3\//, "") };
  const url = protocol.startsWith("http") ? origin : `https://${hostname.replace(/^(ssh|altssh)\./, "")}`;
  if (!path.includes("_git/")) return { kind: kindOf(url), url, repo: path };
  const organization = /^(.+)\.visualstudio\.com$/.exec(hostname)?.[1];
  const parts = [
    ...(organization ? [organization] : []),
    ...path.split("/").filter((part) => part !== "_git" && !(organization && part === "DefaultCollection")),
  ];
  // A repository that is named like its project may leave the project out.
  return azurePlace(
    organization ? HOMES.azure : url,
    (parts.length === 2 ? [...parts, parts[1]] : parts).join("/"),
  );
}

export function fromLink(link: string): Clue {
  for (const [pattern, kind] of PULL_PATHS) {
    const [, repository, number] = pattern.exec(link) ?? [];
    const found = repository ? parseRemote(repository) : null;
    // A known host is not sent another's token for the sake of a mistyped path.
    if (found) return { ...found, kind: found.kind ?? kind, number };
  }
  throw invalid(
    `${makeVisible(link.replace(/\/\/[^/]*@/, "//"))} is not the address of a pull request.`,
    "Pass its number, and --repo.",
  );
}

export function fromCi(env: Env): Clue {
  if (env.GITHUB_REPOSITORY && (env.GITHUB_ACTIONS || env.GITHUB_SERVER_URL)) {
    const kind = env.GITEA_ACTIONS || env.FORGEJO_ACTIONS ? "gitea" : "github";
    const number = /^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1];
    return {
      kind,
      url: webAddress(env.GITHUB_SERVER_URL ?? HOMES.github),
      repo: env.GITHUB_REPOSITORY,
      number,
    };
  }
  if (env.CI_SERVER_URL && env.CI_PROJECT_PATH) {
    const repo = env.CI_MERGE_REQUEST_PROJECT_PATH ?? env.CI_PROJECT_PATH;
    return { kind: "gitlab", url: webAddress(env.CI_SERVER_URL), repo, number: env.CI_MERGE_REQUEST_IID };
  }
  const collection = env.SYSTEM_COLLECTIONURI ?? env.SYSTEM_TEAMFOUNDATIONCOLLECTIONURI;
  if (!collection) return {};
  if (env.BUILD_REPOSITORY_PROVIDER?.startsWith("GitHub"))
    return {
      ...parseRemote(env.BUILD_REPOSITORY_URI ?? ""),
      kind: "github",
      number: env.SYSTEM_PULLREQUEST_PULLREQUESTNUMBER,
    };
  const remote = `${webAddress(collection)}/${env.SYSTEM_TEAMPROJECT}/_git/${env.BUILD_REPOSITORY_NAME}`;
  return { ...parseRemote(remote), number: env.SYSTEM_PULLREQUEST_PULLREQUESTID };
}
