import { fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { createWorld } from "./world.js";

const TOKEN = fakeToken("pull");
const LEAK = { "a.js": `export const token = "${TOKEN}";\n` };
const CLEAN = { "a.js": "export const token = process.env.TOKEN;\n" };

async function start() {
  const world = await createWorld({ "b.js": "other();\n" });
  /** Pushes and reviews, and gives the status. */
  const run = async () => {
    world.push();
    const result = await world.review();
    const sent = [
      result,
      world.model.requests.map(({ raw }) => raw),
      world.github.requests.map(({ body }) => body),
    ];
    expect(JSON.stringify(sent)).not.toContain(TOKEN.slice(4));
    return world.status();
  };
  const squash = () => {
    world.repo.git("reset", "-q", "--soft", "main");
    world.repo.git("commit", "-qm", "Read the token from the environment");
  };
  return { ...world, run, squash };
}

test("a token that one commit adds and the next removes fails until the history is rewritten", async () => {
  const { repo, run, squash, summary } = await start();
  const commit = repo.commit(LEAK);
  repo.commit(CLEAN);
  expect(await run()).toBe("failure");
  expect(summary()).toContain(`in commit ${commit.slice(0, 12)}`);
  repo.commit({ "c.js": "more();\n" });
  expect(await run()).toBe("failure");
  squash();
  expect(await run()).toBe("success");
});

test("a later push that removes a reported token does not fix it, and the summary says why", async () => {
  const { repo, run, summary, pull } = await start();
  const commit = repo.commit(LEAK);
  expect(await run()).toBe("failure");
  repo.commit(CLEAN);
  expect(await run()).toBe("failure");
  expect(summary()).toContain(`in commit ${commit.slice(0, 12)}`);
  expect(pull.threads).toMatchObject([{ resolvedBy: null }]);
});

test("a token in a message fails, also when the push changes no file", async () => {
  const { repo, run, squash } = await start();
  repo.commit(CLEAN);
  expect(await run()).toBe("success");
  repo.git("commit", "--amend", "-qm", `Tried it with ${TOKEN}`);
  expect(await run()).toBe("failure");
  squash();
  expect(await run()).toBe("success");
});

test("a token in the history of the target branch is not the author's", async () => {
  const { repo, run } = await start();
  repo.commit({ "c.js": "more();\n" });
  repo.git("checkout", "-q", "main");
  repo.commit(LEAK, `Use ${TOKEN}`);
  repo.commit(CLEAN);
  repo.git("checkout", "-q", "work");
  repo.git("merge", "-q", "main");
  expect(await run()).toBe("success");
});

test("a summary does not give away the address of the model's server", async () => {
  const { repo, run, script, summary } = await start();
  script.reply = () => (response) => response.writeHead(401).end("No.");
  repo.commit(CLEAN);
  expect(await run()).toBe("error");
  expect(summary()).toContain("wants an API key");
  expect(summary()).not.toMatch(/127\W+0\W+0\W+1/);
});
