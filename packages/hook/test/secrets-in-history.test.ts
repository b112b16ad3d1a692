import { dismiss, review } from "@vetdiff/sdk";
import { createRepo, fakeToken } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { formatUpdate, prePush } from "../src/index.js";
import { gatedServer } from "./gated-server.js";

const TOKEN = fakeToken("history");
const LEAK = `export const token = "${TOKEN}";\n`;
const MESSAGE = `Deploy\n\nTried it with ${TOKEN}`;
const code = (name) => ({ [`${name}.js`]: `export const ${name} = 1;\n` });
const head = (work) => work.git("rev-parse", "HEAD");
const inMessageOf = (commit) => `Secret added: GitHub token, in the message of commit ${commit.slice(0, 12)}`;
const inCommit = (commit) => `Secret added: GitHub token, in commit ${commit.slice(0, 12)}`;

/** Each makes commits on `main`, and gives the title of the one issue that they must raise. */
const BRANCHES = {
  "a commit's message": (work) => inMessageOf(work.commit(code("a"), MESSAGE)),
  "an empty commit's message": (work) => {
    work.git("commit", "--allow-empty", "-qm", MESSAGE);
    return inMessageOf(head(work));
  },
  "a merge's message": (work) => {
    work.git("switch", "-qc", "side");
    work.commit(code("a"));
    work.git("switch", "-q", "main");
    work.git("merge", "-q", "--no-ff", "-m", MESSAGE, "side");
    return inMessageOf(head(work));
  },
  "the message of a commit whose files are all excluded": (work) =>
    inMessageOf(work.commit({ "yarn.lock": "# yarn lockfile v1\n" }, MESSAGE)),
  "the end of a long message, sixty commits back": (work) => {
    const commit = work.commit(code("a"), `${"Many words.\n".repeat(500)}${MESSAGE}`);
    for (let count = 0; count < 60; count++) work.git("commit", "--allow-empty", "-qm", "More");
    return inMessageOf(commit);
  },
  "a file that the next commit deletes": (work) => {
    const commit = work.commit({ "a.js": LEAK });
    work.commit({ "a.js": null });
    return inCommit(commit);
  },
  "a file that git is told not to diff": (work) => {
    const commit = work.commit({ ".gitattributes": "*.js -diff\n", "a b.js": LEAK });
    work.commit({ "a b.js": "export const token = process.env.TOKEN;\n" });
    return inCommit(commit);
  },
};

/** Each makes the ref that is pushed, and gives it with the title. */
const OTHER_REFS = {
  "an annotated tag's message": (work) => {
    work.git("tag", "-am", MESSAGE, "v1");
    return ["refs/tags/v1", "Secret added: GitHub token, in the message of tag v1"];
  },
  "the message of a tag that another tag points at": (work) => {
    work.git("tag", "-am", MESSAGE, "inner");
    work.git("-c", "advice.nestedTag=false", "tag", "-am", "Clean", "v1", "inner");
    return ["refs/tags/v1", "Secret added: GitHub token, in the message of tag inner"];
  },
  "the message of a blob's tag": (work) => {
    work.git("tag", "-am", MESSAGE, "v1", "HEAD:README.md");
    return ["refs/tags/v1", "Secret added: GitHub token, in the message of tag v1"];
  },
  "a commit that only a tag brings": (work) => {
    const commit = work.commit({ "a.js": LEAK, ".ai-review/config.json": '{"checks":{"secret":"off"}}' });
    work.git("tag", "v1");
    return ["refs/tags/v1", inCommit(commit)];
  },
  "a note": (work) => {
    work.git("notes", "add", "-m", MESSAGE);
    return ["refs/notes/commits", inCommit(work.git("rev-parse", "refs/notes/commits"))];
  },
};

/** A clone and its server. `push` asks one of the two hooks about these refs. */
async function setUp(hook) {
  const { work, server, model, line, gate } = await gatedServer();
  work.git("remote", "add", "-f", "origin", server.dir);
  const ask = (input, options) =>
    hook === "pre-receive"
      ? gate(input, options)
      : prePush({
          cwd: work.dir,
          env: { ...work.env, ...model.env },
          input: input.replace(/^(\S+) (\S+) (\S+)$/gm, "$3 $2 $3 $1"),
        });
  const push = async (refs = ["refs/heads/main"], options = {}) => {
    const result = await ask(refs.map((ref) => line(ref, ref)).join(""), options);
    const issues = result.updates.flatMap(({ reviews }) => reviews.flatMap((each) => each.issues));
    const blockers = issues.filter(({ sources }) => sources.includes("secret"));
    const shown = [JSON.stringify(result), ...result.updates.map((update) => formatUpdate(update))];
    expect([...shown, ...model.requests.map(({ raw }) => raw)].join()).not.toContain(TOKEN.slice(4));
    return { ...result, issues: blockers, titles: blockers.map(({ title }) => title) };
  };
  const judge = hook === "pre-receive" ? server : work;
  return { work, push, dismissIssue: (issue) => dismiss({ cwd: judge.dir, env: judge.env, issue }) };
}

describe.each(["pre-push", "pre-receive"])("%s", (hook) => {
  test.each(Object.entries(BRANCHES))("stops a token in %s", async (_, commit) => {
    const { work, push } = await setUp(hook);
    const title = commit(work);
    expect(await push()).toMatchObject({ exit_code: 1, titles: [title] });
  });

  test.each(Object.entries(OTHER_REFS))("stops a token in %s", async (_, make) => {
    const { work, push } = await setUp(hook);
    const [ref, title] = make(work);
    expect(await push([ref])).toMatchObject({ exit_code: 1, titles: [title] });
  });

  test("says how to mend a message, and passes once it is reworded", async () => {
    const { work, push } = await setUp(hook);
    const commit = work.commit(code("a"), MESSAGE);
    const { issues, advice } = await push();
    expect(issues).toMatchObject([{ commit, recommendation: expect.stringContaining("git commit --amend") }]);
    expect(advice).toContain("Fix the blocking issue above, then push again.");
    work.git("commit", "--amend", "-qm", "Deploy");
    expect((await push()).exit_code).toBe(0);
  });

  test("a dismissal outlives an amend, and covers no other token", async () => {
    const { work, push, dismissIssue } = await setUp(hook);
    work.commit(code("a"), MESSAGE);
    await dismissIssue((await push()).issues[0].fingerprint);
    work.git("commit", "--amend", "-qm", `Another subject\n${MESSAGE}`);
    expect((await push()).exit_code).toBe(0);
    work.git("commit", "--amend", "-qm", MESSAGE.replace(TOKEN, fakeToken("another")));
    expect((await push()).exit_code).toBe(1);
  });

  test("clean tags are ignored, a blob's among them", async () => {
    const { work, push } = await setUp(hook);
    work.commit(code("a"));
    work.git("tag", "-am", "A key", "key", "HEAD:README.md");
    work.git("tag", "-am", "One", "v1");
    const { updates } = await push(["refs/tags/key", "refs/tags/v1"]);
    expect(updates).toMatchObject(Array(2).fill({ outcome: "ignored", reviews: [] }));
  });
});

test("a server searches a reviewed tag's message, and leaves alone what its flags exclude", async () => {
  const { work, push } = await setUp("pre-receive");
  work.git("tag", "-am", MESSAGE, "v1");
  work.commit(code("a"));
  work.git("tag", "-am", MESSAGE, "v2");
  for (const ref of ["refs/tags/v1", "refs/tags/v2"]) {
    expect((await push([ref], { includeTags: true })).exit_code).toBe(1);
    expect((await push([ref], { includeTags: true, async: true })).exit_code).toBe(1);
    expect((await push([ref], { exclude: ["v*"] })).exit_code).toBe(0);
  }
});

describe("a review of commits", () => {
  const start = (files = code("start")) => {
    const repo = createRepo(files);
    repo.git("switch", "-qc", "topic");
    const run = (options = {}) =>
      review({ cwd: repo.dir, env: repo.env, change: { kind: "base", ref: "main" }, ...options });
    return { repo, run };
  };

  test("against a base or over a range finds what a push would", async () => {
    const { repo, run } = start();
    const commit = repo.commit({ "a.js": `\n${LEAK}` }, MESSAGE);
    repo.commit({ "a.js": null });
    for (const change of [
      { kind: "base", ref: "main" },
      { kind: "range", old: "main", new: "topic" },
    ]) {
      expect(await run({ change })).toMatchObject({
        verdict: "fail",
        issues: [
          { file: "a.js", commit, title: inCommit(commit), rationale: expect.stringContaining("line 2") },
          { file: "commit message", commit, title: inMessageOf(commit) },
        ],
      });
    }
    expect((await run({ settings: { checks: { secret: "off" } } })).verdict).toBe("skipped");
  });

  test("reports a secret that is still there once, on its line", async () => {
    const { repo, run } = start();
    repo.commit({ "a.js": LEAK });
    repo.commit(code("b"));
    expect((await run()).issues).toMatchObject([{ title: "Secret added: GitHub token", line_start: 1 }]);
  });

  test("reports a secret once through a rename, and also the one that it replaced", async () => {
    const { repo, run } = start();
    const commit = repo.commit({ "a.js": LEAK.replace(TOKEN, fakeToken("earlier")) });
    repo.commit({ "a.js": LEAK });
    repo.commit({ "a.js": null, "b.js": LEAK });
    const titles = (await run()).issues.map(({ title }) => title);
    expect(titles).toEqual([inCommit(commit), "Secret added: GitHub token"]);
  });

  test("does not blame a branch for moving or restoring a secret of its base", async () => {
    const { repo, run } = start({ "a.js": LEAK, "b.js": "export const b = 1;\n".repeat(9) });
    repo.commit({ "a.js": "" });
    repo.commit({ "a.js": LEAK });
    repo.commit({ "a.js": "", "b.js": "export const b = 1;\n".repeat(9) + LEAK });
    expect(await run()).toMatchObject({ verdict: "pass", issues: [] });
  });

  test("is incomplete when a commit cannot be searched", async () => {
    const { repo, run } = start();
    repo.commit({ "a.js": LEAK });
    const blob = repo.git("rev-parse", "HEAD:a.js");
    repo.commit({ "a.js": null, ...code("b") });
    repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
    expect(await run()).toMatchObject({
      verdict: "incomplete",
      coverage: [{ file: "b.js" }, { file: "commit history", status: "failed" }],
    });
  });
});
