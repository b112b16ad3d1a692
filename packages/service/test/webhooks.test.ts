import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { join } from "node:path";
import { createWorkQueue } from "@vetdiff/job-store";
import { expect, test } from "vitest";
import type { Job } from "../src/job.js";
import { post, SECRET, sendAsGitHub, serve, sign, startBystander, until } from "./support.js";

const KEY = randomBytes(32);
const TOKEN = randomUUID();

async function start() {
  const { url, asked } = await startBystander();
  const service = await serve({
    workers: 0,
    basePath: "/hooks/vetdiff/",
    repositories: [
      { id: "github", forge: "github", url, repo: "acme/shop" },
      { id: "gitea", forge: "gitea", url, repo: "acme/tea" },
      { id: "gitlab", forge: "gitlab", url, repo: "acme/team/lab" },
      { id: "signed", forge: "gitlab", url, repo: "acme/signed", secretVariable: "SIGNING" },
      { id: "azure", forge: "azure", url, repo: "acme/My Project/shop", tokenVariable: "OWN" },
    ],
    env: {
      GITHUB_TOKEN: "t",
      GITEA_TOKEN: "t",
      GITLAB_TOKEN: "t",
      OWN: "t",
      SIGNING: `whsec_${KEY.toString("base64")}`,
      AI_REVIEW_SERVICE_TOKEN: TOKEN,
    },
  });
  /** Stops the service, and returns what it left for a worker. */
  async function stored(): Promise<string[]> {
    await service.stop();
    expect(asked).toEqual([]);
    expect(JSON.stringify(service.logs)).not.toMatch(new RegExp(`${SECRET}|${TOKEN}`));
    const queue = createWorkQueue<Job>({ dir: join(service.dataDir, "queue") });
    const jobs: Job[] = [];
    queue.work(async ({ requests }) => void jobs.push(...requests), { concurrency: 1 });
    await until(async () => Object.values(await queue.counts()).every((count) => count === 0));
    await queue.close();
    return jobs
      .map(({ repo, number, reason, by }) => [repo, number, reason, by].filter(Boolean).join(" "))
      .sort();
  }
  return { ...service, stored, hook: (id: string) => `${service.url}/webhooks/${id}` };
}

const ignored = { status: 200, result: "ignored" };
const duplicate = { status: 200, result: "duplicate" };
const unsigned = { status: 401, result: "refused" };

test("GitHub's webhooks", async () => {
  const { hook, stored } = await start();
  const repository = { full_name: "Acme/Shop" };
  const send = (event: string, payload: object, id?: string) =>
    sendAsGitHub(hook("github"), event, { repository, sender: { login: "ann" }, ...payload }, id);
  const pull = (action: string, number: unknown, more = {}) => ({
    action,
    pull_request: { number, state: "open", ...more },
  });
  const comment = (id: number, body: string, more = {}) => ({
    action: "created",
    issue: { number: 7, state: "open", pull_request: {} },
    comment: { id, body, user: { login: "bob" } },
    ...more,
  });
  const thread = (body: string) => ({ ...pull("resolved", 8), thread: { comments: [{ body }] } });

  expect(await send("pull_request", pull("opened", 1), "once")).toEqual({
    status: 202,
    result: "queued",
    reason: "ready",
    pr: 1,
  });
  expect(await send("pull_request", pull("opened", 1), "once")).toMatchObject(duplicate);
  await send("pull_request", pull("synchronize", 2));
  await send("pull_request", pull("ready_for_review", 3));
  await send("pull_request", { ...pull("edited", 4), changes: { base: { ref: { from: "old" } } } });
  await send("issue_comment", comment(1, "/vetdiff review\r\nplease"));
  expect(await send("issue_comment", comment(1, "/vetdiff review\r\nplease"))).toMatchObject(duplicate);
  await send("issue_comment", comment(2, " /vetdiff dismiss 0123abcd"));
  await send("pull_request_review_thread", thread('<!-- VETDIFF_ISSUE: {"id":"a"} -->'));
  for (const [event, payload] of [
    ["ping", {}],
    ["pull_request", pull("opened", 9, { draft: true })],
    ["pull_request", pull("closed", 9, { state: "closed" })],
    ["pull_request", pull("labeled", 9)],
    ["pull_request", pull("constructor", 9)],
    ["pull_request", { ...pull("edited", 9), changes: { title: { from: "Old" } } }],
    ["pull_request_review", pull("submitted", 9)],
    ["issue_comment", comment(3, "<!-- VETDIFF_CHECKPOINT: {} -->\n/vetdiff review")],
    ["issue_comment", comment(4, "/vetdiff reviewer")],
    ["issue_comment", comment(5, "/vetdiff review", { action: "edited" })],
    ["issue_comment", comment(6, "/vetdiff review", { issue: { number: 9 } })],
    ["issue_comment", comment(7, "", { comment: { id: 7, body: "/vetdiff review", user: null } })],
    ["pull_request_review_thread", thread('<!-- VETDIFF_ISSUE: {"id":"a","fixed":"b"} -->')],
    ["pull_request_review_thread", thread("A person's thread")],
  ] as const)
    expect(await send(event, payload), JSON.stringify(payload)).toMatchObject(ignored);
  expect(
    await send("pull_request", { ...pull("opened", 9), repository: { full_name: "acme/other" } }),
  ).toMatchObject({ status: 403 });
  for (const number of ["9", "../9", 0, 1.5, 2 ** 40, null])
    expect(await send("pull_request", pull("opened", number))).toMatchObject({ status: 400 });

  const raw = (body: string, signature = `sha256=${sign(body)}`) =>
    post(hook("github"), body, { "x-github-event": "pull_request", "x-hub-signature-256": signature });
  const body = JSON.stringify({ ...pull("opened", 5), repository, title: "é + ü" });
  for (const wrong of [
    "",
    "sha256=",
    sign(body),
    `sha256=${sign(body, "other")}`,
    `sha256=${sign(`${body} `)}`,
  ])
    expect(await raw(body, wrong)).toMatchObject(unsigned);
  expect(await raw("{broken", "sha256=00")).toMatchObject(unsigned);
  for (const broken of ["{broken", "[]", "null", ""])
    expect(await raw(broken)).toMatchObject({ status: 400 });
  await raw(String(new URLSearchParams({ payload: body })));
  expect(await stored()).toEqual([
    "github 1 ready",
    "github 2 push",
    "github 3 ready",
    "github 4 ready",
    "github 5 ready",
    "github 7 full bob",
    "github 7 recheck bob",
    "github 8 recheck ann",
  ]);
});

test("Gitea's and Forgejo's webhooks", async () => {
  const { hook, stored } = await start();
  const send = (name: string, number: number, payload: object, secret?: string) => {
    const body = JSON.stringify({
      repository: { full_name: "acme/tea" },
      pull_request: { number },
      ...payload,
    });
    return post(hook("gitea"), body, {
      [`x-${name}-event`]: "pull_request",
      [`x-${name}-signature`]: sign(body, secret),
    });
  };
  expect(await send("gitea", 1, { action: "synchronized" })).toMatchObject({ status: 202 });
  await send("forgejo", 2, { action: "edited", changes: { ref: { from: "old" } } });
  await send("gitea", 3, { action: "edited", changes: { title: { from: "WIP: Tax" } } });
  expect(await send("gitea", 9, { action: "edited", changes: { body: { from: "" } } })).toMatchObject(
    ignored,
  );
  expect(await send("gitea", 9, { action: "opened" }, "other")).toMatchObject(unsigned);
  expect(await stored()).toEqual(["gitea 1 push", "gitea 2 ready", "gitea 3 update"]);
});

test("GitLab's webhooks, with a token or signed", async () => {
  const { hook, stored } = await start();
  const event = (iid: number, about: object, more = {}) => ({
    object_kind: "merge_request",
    user: { username: "ann" },
    project: { path_with_namespace: "acme/team/lab" },
    object_attributes: { iid, state: "opened", action: "update", ...about },
    ...more,
  });
  const send = (payload: object, headers = {}) =>
    post(hook("gitlab"), JSON.stringify(payload), { "x-gitlab-token": SECRET, ...headers });
  const note = (text: string) =>
    event(
      0,
      { id: 1, action: "create", noteable_type: "MergeRequest", note: text },
      { object_kind: "note", merge_request: { iid: 6 } },
    );

  expect(await send(event(1, { action: "open" }), { "idempotency-key": "a" })).toMatchObject({
    status: 200,
    result: "queued",
  });
  expect(await send(event(1, { action: "open" }), { "idempotency-key": "a" })).toMatchObject(duplicate);
  await send(event(2, { oldrev: "abc" }));
  await send(event(3, {}, { changes: { draft: { previous: true, current: false } } }));
  await send(event(4, {}, { changes: { target_branch: { previous: "old", current: "main" } } }));
  await send(
    event(5, {}, { changes: { blocking_discussions_resolved: { previous: false, current: true } } }),
  );
  await send(note("/vetdiff review"));
  for (const payload of [
    event(9, {}),
    event(9, { action: "approved" }),
    event(9, { oldrev: "a", draft: true }),
    event(9, { oldrev: "a", state: "merged" }),
    note("Nice"),
  ])
    expect(await send(payload)).toMatchObject(ignored);
  expect(
    await send(event(9, { action: "open" }, { project: { path_with_namespace: "acme/other" } })),
  ).toMatchObject({ status: 200, result: "refused" });
  expect(await send(event(9, { action: "open" }), { "x-gitlab-token": SECRET.slice(1) })).toMatchObject(
    unsigned,
  );

  const body = JSON.stringify(
    event(1, { action: "open" }, { project: { path_with_namespace: "acme/signed" } }),
  );
  const signed = (age: number, key = KEY) => {
    const time = String(Math.floor(Date.now() / 1000) - age);
    const signature = createHmac("sha256", key).update(`m.${time}.${body}`).digest("base64");
    return post(hook("signed"), body, {
      "webhook-id": "m",
      "webhook-timestamp": time,
      "webhook-signature": `v1,old v1,${signature}`,
    });
  };
  expect(await signed(3600)).toMatchObject(unsigned);
  expect(await signed(0, randomBytes(32))).toMatchObject(unsigned);
  expect(await post(hook("signed"), body, { "x-gitlab-token": SECRET })).toMatchObject(unsigned);
  await signed(0);
  expect(await stored()).toEqual([
    "gitlab 1 ready",
    "gitlab 2 push",
    "gitlab 3 ready",
    "gitlab 4 ready",
    "gitlab 5 recheck ann",
    "gitlab 6 full ann",
    "signed 1 ready",
  ]);
});

test("Azure DevOps's service hooks", async () => {
  const { hook, stored } = await start();
  const pull = (pullRequestId: number, more = {}) => ({
    pullRequestId,
    status: "active",
    repository: { name: "shop", project: { name: "My Project" } },
    ...more,
  });
  const send = (
    eventType: string,
    resource: object,
    { id = String(randomUUID()), login = `any:${SECRET}` } = {},
  ) =>
    post(hook("azure"), JSON.stringify({ id, eventType, resource }), {
      authorization: `Basic ${btoa(login)}`,
    });
  const [created, updated, commented] = [
    "git.pullrequest.created",
    "git.pullrequest.updated",
    "ms.vss-code.git-pullrequest-comment-event",
  ];
  const comment = (publishedDate: string) => ({
    pullRequest: pull(3),
    comment: { id: 1, publishedDate, content: "/vetdiff review", author: { id: "guid" } },
  });

  expect(await send(created, pull(1), { id: "a" })).toMatchObject({ status: 200, result: "queued" });
  expect(await send(created, pull(1), { id: "a" })).toMatchObject(duplicate);
  await send(updated, pull(2), { login: `:${SECRET}` });
  await send(commented, comment("Monday"));
  expect(await send(commented, comment("Monday"))).toMatchObject(duplicate);
  await send(commented, comment("Tuesday"));
  for (const more of [{ isDraft: true }, { status: "abandoned" }])
    expect(await send(updated, pull(9, more))).toMatchObject(ignored);
  expect(await send("git.push", pull(9))).toMatchObject(ignored);
  expect(
    await send(updated, pull(9, { repository: { name: "shop", project: { name: "Other" } } })),
  ).toMatchObject({ status: 200, result: "refused" });
  for (const login of [SECRET, `${SECRET}:`, "any:wrong"])
    expect(await send(created, pull(9), { login })).toMatchObject(unsigned);
  expect(await stored()).toEqual([
    "azure 1 ready",
    "azure 2 update",
    "azure 3 full guid",
    "azure 3 full guid",
  ]);
});

test("the API, health, metrics and the cap on bodies, with and without the prefix", async () => {
  const { url, hook, stored, metrics } = await start();
  const ask = (id: string, body: string, token: string = TOKEN) =>
    post(`${url}/api/repos/${id}/review`, body, { authorization: `Bearer ${token}` });
  expect(await ask("azure", '{"pr": 42}')).toEqual({ status: 202, result: "queued", pr: 42 });
  for (const id of ["azure", "unknown"])
    expect(await ask(id, '{"pr": 1}', SECRET)).toMatchObject({ status: 401 });
  expect(await ask("unknown", '{"pr": 1}')).toMatchObject({ status: 404 });
  expect(await ask("azure", "{")).toMatchObject({
    status: 400,
    error: { hint: 'Send JSON like {"pr": 42}.' },
  });
  expect(await post(hook("unknown"), "{}", {})).toMatchObject({ status: 404 });
  expect(await post(hook("gitea"), "{}", {})).toMatchObject(unsigned);

  for (const base of [url, new URL(url).origin])
    expect(await (await fetch(`${base}/healthz`)).json()).toEqual({ status: "ok" });
  const text = await metrics();
  expect(text).toContain('vetdiff_pull_requests{state="waiting"} 1');
  expect(text).toContain('vetdiff_delivery_seconds_count{forge="gitea",result="refused"} 1');

  const large = " ".repeat(2 * 1024 ** 2 + 1);
  expect(await post(hook("gitea"), large, {})).toMatchObject({ status: 413 });
  const chunked = await fetch(hook("gitea"), {
    method: "POST",
    body: new Blob([large]).stream(),
    duplex: "half",
  });
  expect(chunked.status).toBe(413);
  expect(await stored()).toEqual(["azure 42 full"]);
});

test("a GitHub App's one address", async () => {
  const { url, asked } = await startBystander();
  const service = await serve({
    workers: 0,
    repositories: [
      { id: "shop", forge: "github", url, repo: "acme/shop" },
      { id: "here", forge: "github", url, repo: "acme/twin" },
      { id: "there", forge: "github", url: `${url}/there`, repo: "acme/twin" },
      { id: "own", forge: "github", url, repo: "acme/own", secretVariable: "OWN" },
      { id: "tea", forge: "gitea", url, repo: "acme/tea" },
    ],
    env: { GITHUB_TOKEN: "t", GITEA_TOKEN: "t", OWN: TOKEN },
  });
  const hook = `${service.url}/webhooks`;
  const send = (full_name: string, html_url = "", id?: string) =>
    sendAsGitHub(
      hook,
      "pull_request",
      { action: "opened", pull_request: { number: 1 }, repository: { full_name, html_url } },
      id,
    );
  expect(await send("Acme/Shop", "", "once")).toMatchObject({ status: 202, repo: "shop", pr: 1 });
  expect(await send("acme/shop", "", "once")).toMatchObject(duplicate);
  expect(await send("acme/twin", `${url}/there/acme/twin`)).toMatchObject({ status: 202, repo: "there" });
  for (const name of ["acme/twin", "acme/own", "acme/tea", "acme/other"])
    expect(await send(name)).toMatchObject(ignored);
  expect(await sendAsGitHub(hook, "installation", { action: "created" })).toMatchObject(ignored);
  for (const secret of [TOKEN, ""])
    expect(await post(hook, "{", { "x-hub-signature-256": `sha256=${sign("{", secret)}` })).toMatchObject(
      unsigned,
    );
  expect(await post(hook, "{", { "x-hub-signature-256": `sha256=${sign("{")}` })).toMatchObject({
    status: 400,
  });
  expect(await service.metrics()).toContain('vetdiff_pull_requests{state="waiting"} 2');
  expect(asked).toEqual([]);
});
