import { makeVisible, VetdiffError } from "@vetdiff/core";
import type { PullRequest } from "../forge.js";
import type { GitLabApi, User } from "./gitlab-api.js";
import { unlessRefused } from "./http.js";

interface GitLabReply<T> {
  data?: T | null;
  errors?: { message: string; extensions?: { code?: string } }[];
}
interface Requesters {
  project: { mergeRequest: { changeRequesters: { nodes: { username: string }[] } | null } | null } | null;
}

const VARIABLES = "$path: ID!, $iid: String!";
const INPUT = "projectPath: $path, iid: $iid";
const REQUEST = `mergeRequestRequestChanges(input: { ${INPUT} })`;
const WITHDRAW = `mergeRequestDestroyRequestedChanges(input: { ${INPUT} })`;
// A skipped field is checked and not run. Nothing is requested that could not be withdrawn.
const PROBE = `mutation(${VARIABLES}) { __typename ${REQUEST} @skip(if: true) { errors } ${WITHDRAW} @skip(if: true) { errors } }`;
const REQUESTERS = `query(${VARIABLES}) { project(fullPath: $path) { mergeRequest(iid: $iid) { changeRequesters { nodes { username } } } } }`;

/** Requests changes or withdraws the request. Where this GitLab cannot, it does nothing, and only the status blocks the merge. */
export async function setChangeRequest(api: GitLabApi, pull: PullRequest, wanted: boolean): Promise<void> {
  const me = await api.me();
  if (pull.author === me.username || !pull.open) return;
  const variables = { path: api.repo, iid: String(pull.number), user: me.username };
  const mutate = async (field: string, more = "") => {
    const query = `mutation(${VARIABLES}${more}) { result: ${field} { errors } }`;
    return (await graphql<{ result: { errors: string[] } | null }>(api, query, variables))?.result?.errors;
  };
  const setReviewer = (mode: "APPEND" | "REMOVE") =>
    mutate(
      `mergeRequestSetReviewers(input: { ${INPUT}, reviewerUsernames: [$user], operationMode: ${mode} })`,
      ", $user: String!",
    );
  const ownState = async () => {
    const reviewers = await api.list<{ user: User; state: string }>(`${api.pullPath(pull.number)}/reviewers`);
    return reviewers.find(({ user }) => user.id === me.id)?.state;
  };
  if (!(await graphql(api, PROBE, variables))) return;

  // Only the paid tiers have this list. There the request outlasts a change of the reviewer's state.
  const paid = (await graphql<Requesters>(api, REQUESTERS, variables))?.project?.mergeRequest
    ?.changeRequesters;
  const isBlocking = paid?.nodes.some(({ username }) => username === me.username) ?? false;
  const state = await ownState();
  if (wanted === (isBlocking || state === "requested_changes")) return;
  if (!wanted) return refuseOn(await (isBlocking ? mutate(WITHDRAW) : setReviewer("REMOVE")));
  if (!state) await setReviewer("APPEND");
  // The free tier has room for one reviewer, and keeps the one that it has.
  if (state ?? (await ownState())) refuseOn(await mutate(REQUEST));
}

/** Null when this GitLab lacks a field of the query. */
async function graphql<T>(api: GitLabApi, query: string, variables: object): Promise<T | null> {
  const answer = await unlessRefused(
    [404],
    api.call<GitLabReply<T>>("POST", "/graphql", { query, variables }),
  );
  const { data, errors = [] } = answer ?? {};
  if (errors.some(({ extensions }) => extensions?.code === "undefinedField")) return null;
  refuseOn(errors.map(({ message }) => message));
  return data ?? null;
}

function refuseOn(errors: readonly string[] = []): void {
  if (errors.length === 0) return;
  throw new VetdiffError("FORGE_ERROR", `GitLab answered: ${makeVisible(errors.join(" ")).slice(0, 300)}`, {
    hint: "Give GITLAB_TOKEN the api scope and at least the Developer role.",
  });
}
