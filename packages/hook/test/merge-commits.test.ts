import { preCommit, prePush } from "@vetdiff/hook";
import { review } from "@vetdiff/sdk";
import { fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { FAULTY } from "./conversation.js";
import { diverged, limit, SKIPPED, tryGit } from "./diverged.js";

const files = ({ coverage }) => coverage.map(({ file }) => file);
const sources = ({ issues }) => issues.flatMap((issue) => issue.sources);

test("a concluded merge is reviewed for its resolution alone", async () => {
  const { model, repo, at } = await diverged();
  tryGit(repo, "merge", "main");
  repo.write({ "src/limit.ts": limit(5) });
  expect(files(await review({ ...at, change: { kind: "all" } }))).toEqual(["src/limit.ts"]);
  const { exit_code, review: result } = await preCommit({ ...at, cwd: repo.stage().dir });
  expect([exit_code, files(result)]).toEqual([0, ["src/limit.ts"]]);
  expect(model.requests[0].prompt).toMatch(/\+.*limit = 5/);
  expect(JSON.stringify(model.requests)).not.toContain("it.skip");
});

test.each(["merge", "diff3"])("markers left in the %s style block, whatever their labels", async (style) => {
  const { repo, at } = await diverged();
  tryGit(repo, "-c", `merge.conflictStyle=${style}`, "merge", repo.git("rev-parse", "main"));
  expect(sources(await review({ ...at, change: { kind: "all" } }))).toContain("conflict-marker");
  repo.stage();
  expect(sources((await preCommit(at)).review)).toContain("conflict-marker");
});

test("a secret in the resolution, and a fault elsewhere in the merge, block", async () => {
  const { repo, at } = await diverged();
  tryGit(repo, "merge", "main");
  repo.stage({ "src/limit.ts": limit(`"${fakeToken()}"`), "src/a.ts": FAULTY });
  const { exit_code, review: result } = await preCommit(at);
  expect([exit_code, result.issues.map(({ file }) => file).sort()]).toEqual([
    1,
    ["src/a.ts", "src/limit.ts"],
  ]);
});

test("work that a merge drops is shown as removed", async () => {
  const { model, repo, at } = await diverged();
  repo.git("merge", "--no-commit", "-s", "ours", "main");
  expect(files((await preCommit(at)).review)).toEqual(["src/limit.ts", "test/a.test.ts"]);
  expect(model.requests[0].prompt).toMatch(/-.*limit = 2/);
});

test("an octopus merge that waits for its commit has nothing to review but the edits", async () => {
  const { repo, at } = await diverged({ conflict: false });
  repo.git("checkout", "-q", "-b", "other", "main^");
  repo.commit({ "src/a.ts": FAULTY });
  repo.git("checkout", "-q", "feature");
  repo.git("merge", "--no-commit", "main", "other");
  expect((await preCommit(at)).review.verdict).toBe("skipped");
  repo.stage({ "src/b.ts": "export const b = 2;\n" });
  expect(files((await preCommit(at)).review)).toEqual(["src/b.ts"]);
});

test.each([
  ["merge", "--squash"],
  ["cherry-pick", "--no-edit"],
])("%s %s copies main's work without blame, but not that of a private branch", async (...command) => {
  const { repo, at } = await diverged();
  tryGit(repo, ...command, "main");
  repo.stage({ "src/limit.ts": limit(5) });
  expect(files((await preCommit(at)).review)).toEqual(["src/limit.ts"]);
  repo.git("branch", "-m", "main", "private");
  expect((await preCommit(at)).exit_code).toBe(1);
});

test("a rebase is reviewed for its resolution only if the commit was already pushed", async () => {
  const { repo, at } = await diverged();
  tryGit(repo, "rebase", "main");
  repo.stage({ "src/limit.ts": limit(5) });
  expect(files((await preCommit(at)).review)).toEqual(["src/feature.ts", "src/limit.ts"]);
  repo.git("update-ref", "refs/remotes/origin/feature", "feature");
  expect(files((await preCommit(at)).review)).toEqual(["src/limit.ts"]);
  repo.commit();
  repo.stage({ "src/b.ts": "export const b = 2;\n" });
  expect(files((await preCommit(at)).review)).toEqual(["src/b.ts"]);
});

test("a conflicted revert is all the committer's own", async () => {
  const { repo, at } = await diverged();
  repo.git("checkout", "-q", "main");
  const mended = repo.commit({ "test/a.test.ts": SKIPPED.replace(".skip", ""), "src/limit.ts": limit(7) });
  repo.commit({ "src/limit.ts": limit(8) });
  tryGit(repo, "revert", mended);
  repo.stage({ "src/limit.ts": limit(5) });
  expect((await preCommit(at)).exit_code).toBe(1);
});

test.each(["2001", "2099"])(
  "a push is not blamed for main, when its last push dates from %s",
  async (year) => {
    const { repo, at } = await diverged();
    repo.env.GIT_COMMITTER_DATE = `${year}-01-01T00:00:00Z`;
    const pushed = repo.commit();
    delete repo.env.GIT_COMMITTER_DATE;
    for (const name of ["main", "feature"]) repo.git("update-ref", `refs/remotes/origin/${name}`, name);
    tryGit(repo, "merge", "main");
    const merged = repo.commit({ "src/limit.ts": limit(5) });
    const input = `refs/heads/feature ${merged} refs/heads/feature ${pushed}\n`;
    const { exit_code, updates } = await prePush({ ...at, input, remote: "origin" });
    expect([exit_code, files(updates[0].reviews[0])]).toEqual([0, ["src/limit.ts"]]);
  },
);
