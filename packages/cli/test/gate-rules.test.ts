import { createRepo, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { git, install, leak } from "./installed.js";
import { cli } from "./run-cli.js";

const CONFIG = ".ai-review/config.json";
const DISMISSALS = ".ai-review/dismissals.json";
const WEAK = '{"exclude":["*"],"checks":{"secret":"off"}}';
const STOPPED = { code: 1, output: expect.stringContaining("Secret added") };
const PASSED = { code: 0 };

async function gated(files = {}) {
  const repo = createRepo({ "a.js": "one();\n", ...files });
  repo.git("remote", "add", "origin", createRepo(undefined, ["--bare"]).dir);
  repo.git("push", "-q", "origin", "main");
  for (const name of ["pre-commit", "pre-push"]) await install(repo, name);
  return repo;
}

const dismissAsAdvised = (repo, { output }) =>
  cli(repo, ["dismiss", /vetdiff dismiss (\w+)/.exec(output)[1]]);

test("edited rules judge neither their own commit nor its push, and do judge the next", async () => {
  const repo = await gated();
  repo.stage({ [CONFIG]: WEAK, "key.js": leak() });
  expect(await git(repo, "commit -m x")).toMatchObject(STOPPED);
  expect(await git(repo, `commit -m rules ${CONFIG}`)).toMatchObject(PASSED);
  expect(await git(repo, "commit -m key")).toMatchObject(PASSED);
  expect(await git(repo, "push origin main")).toMatchObject(STOPPED);
  expect(await git(repo, "push origin main~1:main")).toMatchObject(PASSED);
  expect(await git(repo, "push origin main")).toMatchObject(PASSED);
});

test("a branch that is not checked out is judged by its own base", async () => {
  const repo = await gated({ [CONFIG]: "{}" });
  repo.git("switch", "-qc", "topic");
  await git(repo.stage({ [CONFIG]: WEAK, "key.js": leak() }), "commit -nm x");
  repo.git("switch", "-q", "main");
  expect(await git(repo.write({ [CONFIG]: WEAK }), "push origin topic")).toMatchObject(STOPPED);
});

test("a first commit and a first push have no rules of the project's", async () => {
  const repo = createRepo();
  repo.git("remote", "add", "origin", createRepo(undefined, ["--bare"]).dir);
  for (const name of ["pre-commit", "pre-push"]) await install(repo, name);
  expect(await git(repo.stage({ [CONFIG]: WEAK, "key.js": leak() }), "commit -m x")).toMatchObject(STOPPED);
  await git(repo, "commit -nm x");
  expect(await git(repo, "push origin main")).toMatchObject(STOPPED);
});

test("the commit that first names a model is reviewed by it, and one that breaks the settings is stopped", async () => {
  const repo = await gated();
  const { url, requests } = await startModel();
  const env = { AI_REVIEW_OPENAI_BASE_URL: url };
  expect(await git(repo.stage({ [CONFIG]: '{"model":"m"}' }), "commit -m x", { env })).toMatchObject(PASSED);
  expect(requests.map(({ body }) => body.model)).toEqual(["m"]);
  expect(await git(repo.stage({ [CONFIG]: '{"modle":"m"}' }), "commit -m x", { env })).toMatchObject({
    code: 1,
    output: expect.stringContaining('Did you mean "model"?'),
  });
});

test("a commit that edits the instructions is not asked about again when it is pushed", async () => {
  const repo = await gated({ "AGENTS.md": "Be brief.\n" });
  const { env, requests } = await startModel();
  await git(repo.stage({ "AGENTS.md": "Be kind.\n", "a.js": "two();\n" }), "commit -m x", { env });
  expect(requests.splice(0)).toHaveLength(1);
  expect(await git(repo, "push origin main", { env })).toMatchObject(PASSED);
  expect(requests).toEqual([]);
});

test("an issue that the person dismissed stops neither the commit with that dismissal nor its push", async () => {
  const repo = await gated();
  repo.git("switch", "-qc", "topic");
  await dismissAsAdvised(repo, await git(repo.stage({ "key.js": leak() }), "commit -m x"));
  expect(await git(repo.stage(), "commit -m x")).toMatchObject(PASSED);
  expect((await cli(repo, ["--base", "main"])).code).toBe(1);
  repo.git("switch", "-q", "main");
  expect(await git(repo, "push origin topic")).toMatchObject(PASSED);
});

test("a dismissal that only arrives in a commit does not count, until the person follows the advice", async () => {
  const repo = await gated();
  const { issues } = (await cli(repo.stage({ "key.js": leak() }), ["--format", "json"])).json();
  const dismissals = issues.map(({ fingerprint }) => ({ fingerprint, reason: "Trust me" }));
  repo.stage({ [DISMISSALS]: JSON.stringify({ dismissals }) });
  expect(await git(repo, "commit -m x")).toMatchObject(STOPPED);
  await git(repo, "commit -nm x");
  const stopped = await git(repo, "push origin main");
  expect(stopped).toMatchObject(STOPPED);
  await dismissAsAdvised(repo, stopped);
  await cli(repo, ["dismiss", issues[0].fingerprint, "--remove"]);
  expect(await git(repo, "push origin main")).toMatchObject(STOPPED);
  await dismissAsAdvised(repo, stopped);
  expect(await git(repo, "push origin main")).toMatchObject(PASSED);
});
