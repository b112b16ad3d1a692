import { generateKeyPairSync } from "node:crypto";
import { validate } from "@octokit/graphql-schema";
import { createRepo, type GitHubOptions, startGitHub } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import type { InlineComment } from "../src/forge.js";
import { createGitHub } from "../src/hosts/github.js";
import { apiAddress } from "../src/hosts/github-client.js";
import { source } from "./world.js";

const repo = createRepo({ "a.js": source("a", 40) });
repo.git("checkout", "-q", "-b", "work");
repo.commit({ "a.js": source("a", 40, { 5: "five();", 30: "thirty();" }) });

async function open(options: GitHubOptions = {}, env: Record<string, string> = {}) {
  const github = await startGitHub(options);
  repo.git("push", "-q", "--all", github.bare.dir);
  const state = github.open({ branch: "work" });
  const connect = (more = {}) =>
    createGitHub({
      kind: "github",
      url: github.url,
      repo: github.repo,
      env: { GITHUB_TOKEN: github.token, ...env, ...more },
    });
  const forge = connect();
  return { github, state, forge, connect, pull: await forge.pull(1) };
}

function at(first: number, last = first, side: "old" | "new" = "new"): InlineComment {
  const line = (number: number) => ({ old: number, new: number, length: 5 });
  return { path: "a.js", oldPath: "a.js", side, first: line(first), last: line(last), body: `At ${first}` };
}

test.each([
  ["https://github.com", {}, "https://api.github.com"],
  ["https://acme.ghe.com", {}, "https://api.acme.ghe.com"],
  ["https://git.example", {}, "https://git.example/api/v3"],
  ["https://git.example", { GITHUB_API_URL: "https://api.git.example/" }, "https://api.git.example"],
  ["https://git.example", { GITHUB_API_URL: "https://api.github.com" }, "https://git.example/api/v3"],
  ["https://github.com", { GITHUB_API_URL: "https://git.example/api/v3" }, "https://api.github.com"],
  [
    "https://git.example",
    { GITHUB_API_URL: "https://gate.example/v3", GITHUB_SERVER_URL: "https://git.example" },
    "https://gate.example/v3",
  ],
])("the API of %s with %j", (url, env, expected) => {
  expect(apiAddress({ url, env })).toBe(expected);
});

test.each<[string, GitHubOptions, Record<string, string>]>([
  ["a user's token", {}, {}],
  ["GH_TOKEN, and the API at the root", { apiAtRoot: true }, {}],
  ["an installation's token", { login: "shop-ci[bot]" }, {}],
  [
    "Actions without GraphQL",
    { login: "github-actions[bot]", graphql: "absent" },
    { GITHUB_ACTIONS: "true" },
  ],
])("knows its own comments and threads with %s", async (_, options, env) => {
  const { github, state, connect, pull } = await open(options, env);
  const forge = connect(options.apiAtRoot && { GITHUB_TOKEN: "", GH_TOKEN: github.token });
  github.comment(state, "shop-ci", "Theirs");
  await forge.saveComment(pull, "Ours");
  expect(await forge.postInline(pull, [at(4, 6), at(30, 30, "old")])).toEqual([]);
  expect(state.reviews).toHaveLength(1);
  expect(state.threads).toMatchObject([
    { start_line: 4, line: 6, side: "RIGHT" },
    { start_line: undefined, line: 30, side: "LEFT" },
  ]);
  const { comments, threads } = await forge.discussion(pull);
  expect(comments.map(({ own }) => own)).toEqual([false, true]);
  for (const thread of threads) await forge.updateThread(pull, thread, { body: "Done", resolved: true });
  const resolvedBy = options.graphql ? null : (options.login ?? "reviewer");
  expect(state.threads).toMatchObject(Array(2).fill({ body: "Done", resolvedBy }));
  for (const thread of (await forge.discussion(pull)).threads)
    await forge.updateThread(pull, thread, { body: "Back", resolved: false });
  expect(state.threads).toMatchObject(Array(2).fill({ body: "Back", resolvedBy: null }));

  const queries = new Set(github.requests.flatMap(({ body }) => (body.query ? [String(body.query)] : [])));
  expect(queries.size).toBeGreaterThan(1);
  expect([...queries].flatMap((query) => validate(query))).toEqual([]);
});

test("works as an App, with one installation token, which it counts as a secret", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs1", format: "pem" },
  });
  const env = { GITHUB_APP_ID: "12", GITHUB_APP_PRIVATE_KEY: privateKey.replaceAll("\n", "\\n") };
  const { github, state, forge, connect, pull } = await open(
    { app: { id: "12", slug: "vet", publicKey } },
    env,
  );
  await forge.saveComment(pull, "Ours");
  expect((await forge.discussion(pull)).comments).toMatchObject([{ author: "vet[bot]", own: true }]);
  const issued = [...github.tokens.keys()].slice(1);
  expect(issued).toHaveLength(1);
  expect(forge.secrets()).toContain(issued[0]);
  expect(atob((await forge.gitLogin()).slice(6))).toBe(`x-access-token:${issued[0]}`);
  expect(state.comments).toHaveLength(1);

  for (const wrong of [{ GITHUB_APP_ID: "13" }, { GITHUB_APP_PRIVATE_KEY: "not a key" }])
    await expect(connect(wrong).pull(1)).rejects.toMatchObject({ code: "FORGE_TOKEN_INVALID" });
  expect(() => connect({ GITHUB_APP_PRIVATE_KEY: "" })).toThrow("GITHUB_APP_PRIVATE_KEY is not");
});

test("bad anchors do not sink the rest, and long lists are read to their end", async () => {
  const { github, state, forge, pull } = await open();
  const bad = [at(18), at(5, 30)];
  expect(await forge.postInline(pull, [at(5), ...bad, at(30)])).toEqual(bad);
  expect(state.threads.map(({ line }) => line)).toEqual([5, 30]);

  await forge.postInline(pull, Array(203).fill(at(5)));
  for (let count = 0; count < 250; count++) github.comment(state, "author", "Chat");
  const [first, last] = [state.threads[0], state.threads[204]];
  Object.assign(first ?? {}, { resolvedBy: "authors-agent[bot]" });
  Object.assign(last ?? {}, { resolvedBy: "maintainer" });
  if (first) state.threads.push({ ...first, id: github.nextId(), in_reply_to_id: first.id });
  const { comments, threads } = await forge.discussion(pull);
  expect([comments.length, threads.length]).toEqual([250, 205]);
  expect([threads[0]?.resolved, threads[204]?.resolved]).toEqual([{ by: "" }, { by: "maintainer" }]);
  expect(await Promise.all(["", "author", "maintainer"].map(forge.isMaintainer))).toEqual([
    false,
    false,
    true,
  ]);
});

test("requests changes once, dismisses only that, and leaves its own pull request alone", async () => {
  const { github, state, forge, pull } = await open();
  state.reviews.push({ id: github.nextId(), user: "reviewer", body: "By me", state: "CHANGES_REQUESTED" });
  for (const wanted of [true, true, false, false]) await forge.setRequest(pull, wanted, "vetdiff: words");
  expect(state.reviews.map((review) => review.state)).toEqual(["CHANGES_REQUESTED", "DISMISSED"]);
  state.author = "reviewer";
  for (const known of [pull, await forge.pull(1)]) await forge.setRequest(known, true, "vetdiff: words");
  expect(state.reviews).toHaveLength(2);
});

test("refusals have codes, short rate limits are waited out, and long ones reported", async () => {
  const { github, forge, connect, pull } = await open();
  expect(() => connect({ GITHUB_TOKEN: "" })).toThrow("GITHUB_TOKEN is not set");
  await expect(connect({ GITHUB_TOKEN: "stale" }).pull(1)).rejects.toMatchObject({
    code: "FORGE_TOKEN_INVALID",
  });
  await expect(connect().pull(9)).rejects.toMatchObject({ code: "PULL_REQUEST_NOT_FOUND" });

  const reset = String(Math.floor(Date.now() / 1000) + 1800);
  const limits = [403, 429].map((status) => ({ status, headers: { "retry-after": "0" } }));
  github.intercept = () => limits.pop();
  await forge.setStatus(pull, "pending", "Reviewing");
  expect(github.statuses.get(pull.head)).toHaveLength(1);
  github.intercept = () => ({
    status: 403,
    headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset },
  });
  await expect(forge.pull(1)).rejects.toMatchObject({ code: "RATE_LIMITED" });
  github.intercept = () => ({ status: 403, body: { message: `Not for ${github.token}` } });
  await expect(forge.pull(1)).rejects.toMatchObject({
    code: "PERMISSION_DENIED",
    message: expect.stringMatching(/403: Not for \[REDACTED:token\]$/),
  });
  github.intercept = () => ({ status: 200, body: "A login page" });
  await expect(forge.pull(1)).rejects.toMatchObject({ code: "FORGE_ERROR" });

  // A POST that failed may have been carried out.
  const before = github.requests.length;
  github.intercept = () => ({ status: 502 });
  await expect(forge.saveComment(pull, "Once")).rejects.toMatchObject({ code: "FORGE_ERROR" });
  expect(github.requests).toHaveLength(before + 1);
});

test("a page's link cannot take the token elsewhere", async () => {
  const [{ github, forge, pull }, other] = await Promise.all([open(), startGitHub()]);
  const link = `<${other.url}/api/v3/repos/acme/shop/issues/1/comments?page=2>; rel="next"`;
  github.intercept = ({ path, query }) =>
    path.includes("issues") && !query.has("page") ? { status: 200, body: [], headers: { link } } : undefined;
  await forge.discussion(pull);
  expect(other.requests).toEqual([]);
});
