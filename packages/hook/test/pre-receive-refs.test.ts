import { expect, test } from "vitest";
import { whyIgnored } from "../src/push/updates.js";
import { FAULT, gatedServer } from "./gated-server.js";

const file = (name) => ({ [name]: `export const name = "${name}";\n` });

test.each([
  [{}, "main refactor/a/b wip team/wip notwip"],
  [{ includeTags: true }, "main refactor/a/b wip team/wip notwip tag:main tag:v1"],
  [{ include: ["*"] }, "main refactor/a/b wip team/wip notwip"],
  [{ include: ["refs/heads/refactor/*", "main"] }, "main refactor/a/b"],
  [{ include: ["refs/tags/v*", "refs/notes/**"] }, "tag:v1 refs/notes/commits"],
  [{ exclude: ["ref*"] }, "main wip team/wip notwip"],
  [{ exclude: ["**/wip"] }, "main refactor/a/b notwip"],
  [{ exclude: ["*/*"] }, "main wip notwip"],
  [
    { include: ["**"], exclude: ["refs/heads/**/wip", "v1"], includeTags: true },
    "main refactor/a/b notwip tag:main",
  ],
])("%j reviews %s", (filter, expected) => {
  const names = "main refactor/a/b wip team/wip notwip tag:main tag:v1 refs/notes/commits".split(" ");
  const isReviewed = (name) =>
    !whyIgnored({ old: "0", new: "1", ref: name.replace("tag:", "refs/tags/") }, filter);
  expect(names.filter(isReviewed).join(" ")).toBe(expected);
});

test.each(["sha1", "sha256"])("a first push, a new branch, an orphan and a deletion, in %s", async (hash) => {
  const { work, land, push, gate } = await gatedServer({
    empty: true,
    initArgs: [`--object-format=${hash}`],
  });
  expect(await push()).toMatchObject({ exit_code: 0, files: ["README.md"], advice: [] });
  const start = work.git("rev-parse", "HEAD");
  work.commit(file("upstream.js"));
  land();
  work.git("switch", "-qc", "topic", start);
  work.commit({ "fault.js": `${FAULT}\n` });
  expect(await push("topic")).toMatchObject({ exit_code: 1, files: ["fault.js"] });
  work.git("switch", "-q", "--orphan", "pages");
  work.commit(file("page.js"));
  expect(await push("pages")).toMatchObject({ exit_code: 0, files: ["page.js"] });
  const deletion = await gate(`${start} ${"0".repeat(start.length)} refs/heads/main`);
  expect(deletion).toMatchObject({ exit_code: 0, outcomes: ["ignored"], prompt: "" });
});

test("only the pusher's work is reviewed after an amend, a merge, a rebase and a rewind", async () => {
  const { work, land, push } = await gatedServer();
  const advanceMain = (name) => {
    work.git("switch", "-q", "main");
    work.commit(file(name));
    land();
    work.git("switch", "-q", "topic");
  };
  work.git("switch", "-qc", "topic");
  const first = work.commit(file("a.js"));
  work.commit(file("b.js"));
  land("topic");
  work.stage(file("c.js")).git("commit", "-q", "--amend", "--no-edit");
  expect((await push("topic")).files).toEqual(["b.js", "c.js"]);
  land("topic");

  advanceMain("up1.js");
  work.git("merge", "-q", "--no-commit", "main");
  work.commit(file("in-merge.js"));
  expect((await push("topic")).files).toEqual(["in-merge.js"]);
  land("topic");

  advanceMain("up2.js");
  work.git("rebase", "-q", "main");
  expect((await push("topic")).files).toEqual(["a.js", "b.js", "c.js"]);

  work.git("reset", "-q", "--hard", first);
  const rewind = await push("topic");
  expect(rewind).toMatchObject({ exit_code: 0, prompt: "" });
  expect(rewind.text).toBe("refs/heads/topic: passed (it brings no new commit)\n");
});

test("the default branch is the named one, else main, else HEAD's, and never a tag", async () => {
  const { work, server, land, push } = await gatedServer({ empty: true });
  land("HEAD:refs/heads/trunk");
  server.git("symbolic-ref", "HEAD", "refs/heads/trunk");
  work.commit(file("a.js"));
  land("HEAD:refs/heads/develop");
  work.commit(file("b.js"));
  for (const tag of ["main", "refs/heads/main"]) land(`HEAD:refs/tags/${tag}`);
  expect((await push("topic")).files).toEqual(["a.js", "b.js"]);
  expect((await push("topic", { defaultBranch: "develop" })).files).toEqual(["b.js"]);
  const { files, updates } = await push("topic", { defaultBranch: "absent" });
  expect(files).toEqual(["README.md", "a.js", "b.js"]);
  expect(updates[0].reviews[0].notices).toEqual([expect.stringContaining("There is no branch absent")]);
});

test("an unreviewed default branch vouches for nothing, nor does any branch for itself", async () => {
  const { work, land, push, gate } = await gatedServer();
  const start = work.git("rev-parse", "HEAD");
  land("HEAD:refs/heads/release");
  const tip = work.commit({ "fault.js": `${FAULT}\n` });
  land();
  expect((await push("release")).exit_code).toBe(0);
  expect((await push("release", { include: ["release"] })).exit_code).toBe(1);
  expect(await gate(`${start} ${tip} main`)).toMatchObject({ exit_code: 1, files: ["fault.js"] });
});

test("tags are ignored unless asked for, and then an annotated one is peeled and a blob refused", async () => {
  const { work, land, line, gate, push } = await gatedServer();
  work.commit({ "fault.js": `${FAULT}\n` });
  work.git("tag", "-am", "One", "v1");
  work.git("tag", "blob", "HEAD:README.md");
  const [annotated, blob] = [line("refs/tags/v1", "v1"), line("refs/tags/blob", "blob")];
  expect(await gate(annotated + blob)).toMatchObject({ exit_code: 0, outcomes: ["ignored", "ignored"] });
  expect(await gate(annotated, { includeTags: true })).toMatchObject({ exit_code: 1, files: ["fault.js"] });
  const refused = await gate(blob, { includeTags: true });
  expect(refused).toMatchObject({ exit_code: 2, code: "UNKNOWN_REF", advice: ["The push was refused."] });
  expect(refused.text).toContain("--exclude");
  land("v1");
  expect((await push()).exit_code).toBe(1);
});

test("the first failure ends the reviews, unless all are asked for or the server only reports", async () => {
  const { work, line, gate } = await gatedServer();
  work.commit(file("good.js"));
  work.commit({ "fault.js": `${FAULT}\n` });
  const input = line("refs/heads/bad") + line("refs/heads/good", "HEAD~");
  expect(await gate(input)).toMatchObject({ exit_code: 1, outcomes: ["failed", "not-reviewed"] });
  const outcomes = ["failed", "passed"];
  expect(await gate(input, { continueOnFail: true })).toMatchObject({ exit_code: 1, outcomes });
  expect(await gate(input, { reportOnly: true })).toMatchObject({
    exit_code: 0,
    outcomes,
    advice: ["This server only reports, so the push was accepted. It would have been refused."],
  });
});

test("malformed input is refused", async () => {
  const { work, line, gate } = await gatedServer();
  const [tip, unknown] = [work.git("rev-parse", "HEAD"), "1".repeat(40)];
  for (const [input, code, options] of [
    [`${tip} ${tip}`, "INVALID_ARGUMENT"],
    [`${line()}a b c d\n`, "INVALID_ARGUMENT"],
    ["0 0 refs/tags/a\n".repeat(100_001), "INVALID_ARGUMENT"],
    [`${tip} ${unknown} refs/heads/main`, "UNKNOWN_REF"],
    [`${unknown} ${tip} refs/heads/topic`, "UNKNOWN_REF"],
    [`${tip} --all refs/heads/main`, "UNKNOWN_REF"],
    [line(), "INVALID_ARGUMENT", { queueExitCode: 256 }],
    [line(), "INVALID_ARGUMENT", { maxWorkers: 0 }],
  ]) {
    expect(await gate(input, options), input.slice(0, 200)).toMatchObject({ exit_code: 2, code });
  }
  expect((await gate(`\ufeff${line().trim()}\r\n\r\n`)).outcomes).toEqual(["passed"]);
  expect((await gate("")).advice).toEqual(["No update was given, so nothing was reviewed."]);
});
