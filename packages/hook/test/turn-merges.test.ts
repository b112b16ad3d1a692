import { getReview, review, snapshot } from "@vetdiff/sdk";
import { createRepo, Repo, scratchDir } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { converse, FAULTY, scene } from "./conversation.js";
import { diverged, limit, SKIPPED, TEST, tryGit } from "./diverged.js";

const QUIET = { stderr: "" };
const turn = (at) => review({ ...at, change: { kind: "turn" } });
const files = ({ coverage }) => coverage.map(({ file }) => file);

/** Gives `repo` the remote `origin`, and returns a teammate's clone of it, on main. */
function withTeammate(repo) {
  const [origin, clone] = [scratchDir(), scratchDir()];
  repo.git("clone", "-q", "--bare", ".", origin);
  repo.git("remote", "add", "origin", origin);
  repo.git("fetch", "-q");
  repo.git("clone", "-q", "-b", "main", origin, clone);
  return new Repo(clone, repo.env);
}

describe.each([
  ["merge main"],
  ["merge --no-commit main"],
  ["rebase main"],
  ["checkout main"],
  ["checkout --detach main"],
  ["checkout -b fresh main"],
  ["checkout -b copy", "rebase main"],
  ["checkout main", "merge feature"],
  ["commit --amend -m Renamed"],
])("git %s", (...commands) => {
  test("brings in nothing to review, and the agent's own edit is still handed back", async () => {
    const { model, repo, at } = await diverged({ conflict: false });
    const agent = converse("codex", at);
    await agent.prompt();
    for (const command of commands) repo.git(...command.split(" "));
    expect([files(await turn(at)), await agent.stop(), model.requests]).toEqual([[], QUIET, []]);
    repo.write({ "src/a.ts": FAULTY });
    expect((await agent.stop()).block).toMatch(/found 1 blocking issue.*src\/a\.ts:2/s);
  });
});

test.each(["merge", "rebase"])(
  "a %s in conflict is blamed for its markers, and then for its resolution",
  async (how) => {
    const { model, repo, at } = await diverged();
    repo.commit({ "src/later.ts": "export const later = 1;\n" });
    const agent = converse("codex", at);
    await agent.prompt();
    tryGit(repo, how, "main");
    expect((await agent.stop()).block).toMatch(/1\. src\/limit\.ts:1: Unresolved merge conflict/);
    repo.stage({ "src/limit.ts": limit(5) });
    expect(files(await turn(at))).toEqual(["src/limit.ts"]);
    repo.git("-c", "core.editor=true", how, "--continue");
    expect(files(await turn(at))).toEqual(["src/limit.ts"]);
    expect(await agent.stop()).toEqual(QUIET);
    expect(JSON.stringify(model.requests)).not.toContain("it.skip");
  },
);

test("a merge that was in conflict at the prompt can be concluded or aborted", async () => {
  const { repo, at } = await diverged();
  tryGit(repo, "merge", "main");
  expect(files(await turn(at))).toEqual(["src/limit.ts"]);
  await snapshot(at);
  repo.git("merge", "--abort");
  expect(files(await turn(at))).toEqual([]);
  tryGit(repo, "merge", "main");
  repo.commit({ "src/limit.ts": limit(5) });
  expect(files(await turn(at))).toEqual(["src/limit.ts"]);
});

test("a merge that drops the other side is seen", async () => {
  const { repo, at } = await diverged({ conflict: false });
  await snapshot(at);
  repo.git("merge", "-s", "ours", "main");
  expect(files(await turn(at))).toEqual(["src/limit.ts", "test/a.test.ts"]);
});

test("a side branch that the agent wrote is its own, merged or not", async () => {
  const { repo, at } = await diverged({ conflict: false });
  const agent = converse("codex", at);
  await agent.prompt();
  repo.git("checkout", "-q", "-b", "side", "main");
  repo.commit({ "src/a.ts": FAULTY });
  repo.git("checkout", "-q", "feature");
  expect((await agent.stop()).message).toContain("branches that are not checked out: side.");
  repo.git("merge", "side");
  repo.git("branch", "-D", "side");
  expect((await agent.stop()).block).toMatch(/found 1 blocking issue.*src\/a\.ts:2/s);
});

test.each(["--ff-only", "--no-rebase", "--rebase"])(
  "pull %s brings a teammate's new work, not the agent's pushed work",
  async (how) => {
    const { repo, at } = await scene({ "test/a.test.ts": TEST });
    const teammate = withTeammate(repo);
    const agent = converse("codex", at);
    await agent.prompt();
    repo.commit({ "src/a.ts": FAULTY });
    repo.git("push", "-q", "origin", "main");
    teammate.git("pull", "-q");
    teammate.commit({ "test/a.test.ts": SKIPPED });
    teammate.git("push", "-q");
    if (how !== "--ff-only") repo.commit({ "src/b.ts": "export const b = 2;\n" });
    repo.git("pull", "-q", how, "origin", "main");
    expect(files(await turn(at))).toEqual(how === "--ff-only" ? ["src/a.ts"] : ["src/a.ts", "src/b.ts"]);
    expect((await agent.stop()).block).toMatch(/found 1 blocking issue.*src\/a\.ts:2/s);
  },
);

test("a commit made in an older worktree may be the person's, so it is only named", async () => {
  const { repo, at } = await scene({ "test/a.test.ts": TEST });
  const theirs = new Repo(scratchDir(), repo.env);
  repo.git("worktree", "add", "-q", "-b", "theirs", theirs.dir);
  const agent = converse("codex", at);
  await agent.prompt();
  theirs.commit({ "test/a.test.ts": SKIPPED });
  repo.git("merge", "theirs");
  expect(await agent.stop()).toMatchObject({
    block: undefined,
    message: expect.stringContaining(theirs.dir),
  });
});

test("the person's uncommitted edit and converted line endings are not blamed on a merge", async () => {
  const lines = (first, last) => `${first}\r\n2\r\n3\r\n4\r\n5\r\n${last}\r\n`;
  const { repo, at } = await scene({
    ".gitattributes": "*.txt eol=crlf\n",
    "a.txt": lines("one", "six"),
  });
  repo.commit({ "a.txt": lines("main", "six") });
  repo.git("checkout", "-q", "-b", "feature", "main^");
  repo.write({ "a.txt": lines("one", "person") });
  await snapshot(at);
  repo.git("merge", "--autostash", "main");
  repo.write({ "a.txt": `${lines("main", "person")}agent\r\n` });
  const { diff } = await getReview({ ...at, id: (await turn(at)).id });
  expect(diff.match(/^[+-]\w+/gm)).toEqual(["+agent"]);
});

test("an updated submodule is not the agent's work, but an edit in it is", async () => {
  const library = createRepo({ "test/a.test.ts": TEST });
  const { repo, at } = await scene();
  const withFiles = ["-c", "protocol.file.allow=always", "submodule"];
  repo.git(...withFiles, "add", "-q", library.dir, "lib");
  repo.commit();
  await snapshot(at);
  library.commit({ "test/a.test.ts": SKIPPED });
  repo.git(...withFiles, "update", "--remote");
  repo.write({ "lib/own.ts": "export const own = 1;\n" });
  expect(files(await turn(at))).toEqual(["lib/own.ts"]);
});
