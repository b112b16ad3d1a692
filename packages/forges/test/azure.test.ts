import { Azure, BUG, BUGGY, checkType, START } from "@vetdiff/testkit/forges";
import { expect, test } from "vitest";
import { adapterOf, reviewerOf, testScenes } from "./scenes.js";

testScenes((files) => new Azure(files).start(), "suggestion");

test("a fork's 101 files, with the bug in the last, from a pipeline on an older Server", async () => {
  const host = await new Azure(START).start("/tfs");
  Object.assign(host, { isFork: true, version: "6.0", authorization: `Bearer ${host.token}` });
  const files = Array.from({ length: 100 }, (_, n) => [`a${n}.js`, `export const a${n} = ${n};\n`]);
  host.push({ ...Object.fromEntries(files), "z.js": `${BUG}\n` });
  const review = await reviewerOf(host, [{ file: "z.js", quote: BUG }]);
  const { verdict, coverage } = await review({
    AZURE_DEVOPS_TOKEN: "$(unset)",
    SYSTEM_ACCESSTOKEN: host.token,
  });
  expect([verdict, coverage.filter(({ status }) => status === "reviewed").length]).toEqual(["fail", 101]);
  expect(host.seen().threads).toMatchObject([{ at: "z.js new 1-1" }]);
});

test("of a long file that is renamed and has one line edited, that line is reviewed", async () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `record(${n + 1}, "entry");\n`);
  const host = await new Azure({ "long.js": rows.join("") }).start();
  host.push({ "long.js": null, "moved.js": rows.with(1499, `${BUG}\n`).join("") });
  const { files, prompt } = await (await reviewerOf(host, [{ file: "moved.js", quote: BUG }]))();
  expect(files).toEqual(["moved.js"]);
  expect(prompt.match(/^[\d\s|]*[-+][\d\s|]*(record|const total)/gm)).toHaveLength(2);
  expect(host.seen().threads).toMatchObject([{ at: "moved.js new 1500-1500" }]);
});

test("system and deleted comments are left out, and every closed status counts as resolved", async () => {
  const host = await new Azure(START).start();
  host.push(BUGGY);
  host.say("bot", "bot voted -5", "system");
  host.say("bot", "In a deleted thread").isDeleted = true;
  host.say("bot", "").comments = [
    { id: 1, author: { id: "bot" }, commentType: "text", isDeleted: true },
    { id: 2, author: { id: "developer" }, commentType: "text", content: "A reply" },
  ];
  const threadContext = { filePath: "/price.js" };
  Object.assign(host.say("developer", "Somebody else's"), { threadContext });
  for (const status of ["active", "pending", "unknown", "fixed", "wontFix", "closed", "byDesign"])
    Object.assign(host.say("bot", status), { status, threadContext });
  const { forge, pull } = await adapterOf(host);
  const { comments, threads } = await forge.discussion(pull);
  expect(comments).toEqual([{ id: "3/comments/2", author: "developer", own: false, body: "A reply" }]);
  expect(threads.filter(({ resolved }) => !resolved).map(({ body }) => body)).toEqual([
    "active",
    "pending",
    "unknown",
  ]);
  expect(threads).toHaveLength(7);
  expect(await forge.isMaintainer("Maintainer@example.invalid")).toBe(true);
});

test("a vote keeps a reviewer required, spares a person's own, and waits for a draft", async () => {
  const host = await new Azure(START).start();
  host.push(BUGGY);
  const token = `${host.token}.claims.signature`;
  host.authorization = `Bearer ${token}`;
  const { forge, pull } = await adapterOf(host, { AZURE_DEVOPS_TOKEN: token });
  const cases = [
    [0, true, -5],
    [10, true, -5],
    [-10, true, -10],
    [-5, false, 0],
    [10, false, 10],
    [-10, false, -10],
  ] as const;
  for (const [before, wanted, after] of cases) {
    host.reviewer = { vote: before, isRequired: true };
    await forge.setRequest(pull, wanted, "");
    expect(host.reviewer).toEqual({ vote: after, isRequired: true });
  }
  Object.assign(host, { isDraft: true, reviewer: undefined });
  await forge.setRequest(pull, true, "");
  expect([host.reviewer, host.faults]).toEqual([undefined, []]);
});

test("a status goes to the iteration that was reviewed, or to none where there are none", async () => {
  const host = await new Azure(START).start();
  const { head } = host.push(BUGGY);
  const reviewed = await adapterOf(host);
  host.push({ "later.js": "later();\n" });
  await reviewed.forge.setStatus(reviewed.pull, "success", "Fine");
  host.supportsIterations = false;
  const { forge, pull } = await adapterOf(host);
  await forge.setStatus(pull, "error", "No review");
  expect(host.statuses.map(({ state, iterationId }) => [state, iterationId])).toEqual([
    ["succeeded", 1],
    ["error", undefined],
  ]);
  expect([pull.head, host.faults]).toEqual([head, []]);
});

test("the check against Microsoft's types refuses what they lack", () => {
  expect(() => checkType({ state: "success" }, "GitPullRequestStatus")).toThrow("cannot be success");
  expect(() => checkType({ threadContext: { path: "/a" } }, "GitPullRequestCommentThread")).toThrow(
    "has no path",
  );
});

test("a resolved thread lets nothing go, since its resolver may be the author", async () => {
  const host = await new Azure(START).start();
  host.push(BUGGY);
  const review = await reviewerOf(host, [{ file: "price.js", quote: BUG }]);
  await review();
  for (const thread of host.threads) thread.status = "wontFix";
  expect((await review()).verdict).toBe("fail");
  expect(host.seen()).toMatchObject({ status: "failed", requested: true, threads: [{ resolved: true }] });
  const [summary = ""] = host.seen().summaries;
  expect(summary).not.toContain("resolves its thread");
  host.say("maintainer", /\/vetdiff dismiss \w+/.exec(summary)?.[0] ?? "");
  expect((await review()).verdict).toBe("pass");
});
