import { makeVisible, VetdiffError } from "@vetdiff/core";
import { FORGE_KINDS, type ForgeKind, type Place } from "./forge.js";

type Env = Record<string, string | undefined>;

/** What the caller says. The rest is worked out from CI's variables and the remotes. */
export interface Whereabouts {
  /** Its number, or its address in a browser. */
  pr?: number | string;
  repo?: string;
  forge?: ForgeKind;
  /** The host's address, or that of its API. */
  forgeUrl?: string;
}

type Clue = Partial<Place> & { number?: string };

const HOMES: Record<ForgeKind, string> = {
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
const PULL_PATHS: [RegExp, ForgeKind][] = [
  [/^(.*)\/pullrequest\/(\d+)/i, "azure"],
  [/^(.*)\/-\/merge_requests\/(\d+)/, "gitlab"],
  [/^(.*)\/pulls\/(\d+)/, "gitea"],
  [/^(.*)\/pull\/(\d+)/, "github"],
];

export function locatePull(
  given: Whereabouts,
  env: Env,
  remotes: readonly { name: string; url: string }[],
): Place & { number: number } {
  const linked = typeof given.pr === "string" && /^https?:/i.test(given.pr) ? fromLink(given.pr) : {};
  const ci = fromCi(env);
  const place = locateRepository(
    { repo: linked.repo, forge: linked.kind, forgeUrl: linked.url, ...defined(given) },
    env,
    remotes,
  );
  const number = linked.number ?? given.pr ?? (ci.repo === place.repo ? ci.number : undefined);
  if (/^#?[1-9]\d{0,9}$/.test(String(number)))
    return { ...place, number: Number(String(number).replace("#", "")) };
  const problem =
    number === undefined
      ? "This is not a pull request's CI run, so its number is not known."
      : `"${makeVisible(String(number))}" is not a pull request's number.`;
  throw invalid(problem, "Pass --pr with the number, or with the pull request's address.");
}

export function locateRepository(
  given: Whereabouts,
  env: Env,
  remotes: readonly { name: string; url: string }[] = [],
): Place {
  if (given.forge !== undefined && !FORGE_KINDS.includes(given.forge))
    throw invalid(
      `There is no host called "${given.forge}".`,
      `Pass --forge with one of ${FORGE_KINDS.join(", ")}.`,
    );
  const rank = ({ name }: { name: string }) => ["origin", "upstream"].indexOf(name);
  const clues = [
    fromCi(env),
    ...remotes.toSorted((a, b) => rank(b) - rank(a)).map(({ url }) => parseRemote(url) ?? {}),
  ];
  const named = given.forgeUrl === undefined ? undefined : webAddress(given.forgeUrl);
  const fitting = clues.filter(
    (clue) =>
      clue.repo &&
      (!given.forge || !clue.kind || clue.kind === given.forge) &&
      (!named || hostOf(clue.url) === hostOf(named)),
  );
  const clue = fitting.find(({ repo }) => repo?.toLowerCase() === given.repo?.toLowerCase()) ?? fitting[0];
  const found = named ?? clue?.url;
  // A host is never guessed from its name, since the guess decides which token it is sent.
  const kind = given.forge ?? clue?.kind ?? (found ? (kindOf(found) ?? kindOfApi(given.forgeUrl)) : "github");
  if (!kind)
    throw invalid(
      `It is not known what kind of host ${found} is.`,
      `Pass --forge with one of ${FORGE_KINDS.join(", ")}.`,
    );
  const url = found ?? HOMES[kind];
  const below = new URL(url).pathname.slice(1);
  const repo = (
    given.repo ??
    (below && clue?.repo?.startsWith(`${below}/`) ? clue.repo.slice(below.length + 1) : clue?.repo)
  )?.replace(/\.git$/, "");
  if (!repo)
    throw invalid("It is not known which repository the pull request is in.", "Pass --repo owner/name.");
  return kind === "azure"
    ? azurePlace(url, repo)
    : {
        kind,
        url,
        repo: checked(repo, kind === "gitlab" ? /^[\w.-]+(\/[\w.-]+)+$/ : /^[\w.-]+\/[\w.-]+$/, "owner/name"),
      };
}

/** The host and the path of a remote, over HTTP or SSH. Null for a local one. */
export function parseRemote(remote: string): Clue | null {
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

function fromLink(link: string): Clue {
  for (const [pattern, kind] of PULL_PATHS) {
    const [, repository, number] = pattern.exec(link) ?? [];
    if (repository) return { ...parseRemote(repository), kind, number };
  }
  throw invalid(`${makeVisible(link)} is not the address of a pull request.`, "Pass its number, and --repo.");
}

function fromCi(env: Env): Clue {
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

/** The organization may be given at the end of the address or at the start of the name. */
function azurePlace(url: string, repo: string): Place {
  const { origin, pathname } = new URL(url);
  const parts = `${decodeURIComponent(pathname)}/${repo}`
    .split("/")
    .filter((part) => part && part !== "_git");
  const name = checked(
    parts.slice(-3).join("/"),
    /^[^/?#%\\]+(\/[^/?#%\\]+){2}$/,
    "organization/project/repository",
  );
  return { kind: "azure", url: [origin, ...parts.slice(0, -3)].join("/"), repo: name };
}

function webAddress(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : null;
  if (!url?.protocol.startsWith("http") || url.username || url.password)
    throw invalid(
      "The host's address is not an http or https URL without a login.",
      "Pass --forge-url like https://git.example.com.",
    );
  const origin = url.origin.replace(/\/\/api\.(github\.com|[\w-]+\.ghe\.com)$/, "//$1");
  return origin + url.pathname.replace(/(\/api\/v[134])?\/*$/, "");
}

function checked(repo: string, shape: RegExp, words: string): string {
  if (shape.test(repo) && !/(^|\/)\.\.?(\/|$)/.test(repo)) return repo;
  throw invalid(`"${makeVisible(repo)}" is not a repository's name.`, `Pass --repo ${words}.`);
}

function kindOf(url: string): ForgeKind | undefined {
  return KINDS_BY_HOST.find(([pattern]) => pattern.test(hostOf(url)))?.[1];
}

function kindOfApi(url = ""): ForgeKind | undefined {
  return ({ 1: "gitea", 3: "github", 4: "gitlab" } as const)[
    Number(/\/api\/v(\d)\/*$/.exec(url)?.[1]) as 1 | 3 | 4
  ];
}

function hostOf(url = ""): string {
  return URL.canParse(url) ? new URL(url).hostname : "";
}

function defined<T extends object>(object: T): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as Partial<T>;
}

function invalid(message: string, hint: string): VetdiffError {
  return new VetdiffError("INVALID_ARGUMENT", message, { hint });
}
