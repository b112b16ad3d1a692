import { createRepo, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { git, install, leak } from "./installed.js";

const STOPPED = { code: 1, output: expect.stringContaining("Secret added") };

/** A project whose `origin` already holds a secret, and an empty remote beside it. */
async function privateProject() {
  const repo = createRepo({ "key.js": leak() });
  const [origin, other] = [createRepo(undefined, ["--bare"]), createRepo(undefined, ["--bare"])];
  repo.commit({ "a.js": "one();\n" });
  repo.git("remote", "add", "origin", origin.dir);
  repo.git("push", "-q", "origin", "main");
  await install(repo, "pre-push");
  return { repo, origin, other };
}

test.each([
  ["a new remote", "remote add public URL", "push public main"],
  ["a URL", "status", "push URL main"],
  ["a remote that was pointed elsewhere", "remote set-url origin URL", "push origin main:topic"],
  ["a separate URL for pushing", "remote set-url --push origin URL", "push origin main"],
])("a secret that one remote has does not go to %s", async (_, prepare, push) => {
  const { repo, other } = await privateProject();
  await git(repo, prepare.replace("URL", other.dir));
  expect(await git(repo, push.replace("URL", other.dir))).toMatchObject(STOPPED);
  expect(other.git("branch")).toBe("");
});

test("a fork that has the history already is sent only the new work, and so is the model", async () => {
  const { repo, origin, other } = await privateProject();
  const { env, requests } = await startModel();
  other.git("fetch", "-q", origin.dir, "main:main");
  repo.git("remote", "add", "fork", other.dir);
  repo.commit({ "b.js": "mine();\n" });
  expect((await git(repo, "push fork main:topic", { env })).code).toBe(0);
  expect(requests.map(({ prompt }) => prompt.match(/(?<=\+)\w+(?=\(\);)/g))).toEqual([["mine"]]);
});

test("a remote that has moved on since the last fetch still has what it had", async () => {
  const { repo, origin } = await privateProject();
  origin.git(
    "update-ref",
    "refs/heads/main",
    origin.git("commit-tree", "main^{tree}", "-p", "main", "-m", "On"),
  );
  repo.commit({ "b.js": "mine();\n" });
  expect((await git(repo, "push origin main:topic")).code).toBe(0);
});
