import { generateKeyPairSync } from "node:crypto";
import { dismiss } from "@vetdiff/sdk";
import { fakeToken, Repo, scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { FAULT, gatedServer } from "./gated-server.js";

const leak = (seed = "a") => `const token = "${fakeToken(seed)}";\n`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("context comes from the pushed tree, and rules from the server alone", async () => {
  const { work, server, push } = await gatedServer();
  server.write({
    ".ai-review/system-prompt.md": "The server's prompt.",
    ".ai-review/AGENTS.md": "The server's instructions.",
  });
  work.commit({ "fault.js": `${FAULT}\n` });
  const { fingerprint } = (await push()).updates[0].reviews[0].issues[0];
  work.commit({
    "notes.txt": "The pushed notes.\n",
    "AGENTS.md": "The pushed instructions.\n",
    ".gitattributes": "*.js -diff linguist-generated\n",
    ".ai-review/system-prompt.md": "The pushed prompt.\n",
    ".ai-review/config.json": '{ "exclude": ["**"], "failOn": "blocker" }\n',
    ".ai-review/dismissals.json": JSON.stringify({ dismissals: [{ fingerprint, reason: "Mine" }] }),
  });
  const settings = { projectContext: ["*.txt"] };
  const result = await push("main", { settings });
  expect(result.exit_code).toBe(1);
  expect(result.updates[0].reviews[0].issues.map((issue) => issue.fingerprint)).toContain(fingerprint);

  const preview = await push("main", {
    settings: { ...settings, exclude: ["*.md", "*.txt"] },
    preview: true,
  });
  expect(preview).toMatchObject({ exit_code: 0, outcomes: ["previewed"], prompt: "" });
  for (const text of ["The server's prompt.", "The server's instructions.", "The pushed notes.", FAULT])
    expect(preview.text).toContain(text);
  expect(preview.text).not.toMatch(/The pushed (prompt|instructions)/);
});

test("a secret in a commit message goes nowhere, even where the message is cut short", async () => {
  const { work, push } = await gatedServer();
  const [early, cut] = [fakeToken("early"), fakeToken("cut")];
  work.write({ "a.js": "export const a = 1;\n" });
  work.git("add", "a.js");
  work.git("commit", "-m", `Use ${early}`, "-m", `${"word ".repeat(385)}${cut}`);
  const { prompt, updates } = await push();
  expect(prompt).toContain("Use [REDACTED:");
  for (const token of [early, cut])
    expect(prompt + JSON.stringify(updates)).not.toContain(token.slice(0, 12));
});

test("repositories share a config folder, whose files their own beat", async () => {
  const shared = new Repo(scratchDir(), {}).write({
    "config.json": '{ "failOn": "blocker" }',
    "system-prompt.md": "The shared prompt.",
    "AGENTS.md": "The shared instructions.",
  });
  const env = { AI_REVIEW_CONFIG_DIR: shared.dir };
  const [lax, strict] = [await gatedServer(), await gatedServer()];
  strict.server.write({
    ".ai-review/config.json": '{ "failOn": "high" }',
    ".ai-review/system-prompt.md": "Own.",
  });
  for (const { work } of [lax, strict]) work.commit({ "fault.js": `${FAULT}\n` });
  const [one, other] = [await lax.push("main", { env }), await strict.push("main", { env })];
  expect([one.exit_code, other.exit_code]).toEqual([0, 1]);
  expect(one.prompt).toMatch(/The shared prompt.*The shared instructions/s);
  expect(other.prompt).not.toContain("The shared prompt.");

  const { fingerprint } = other.updates[0].reviews[0].issues[0];
  shared.write({ "dismissals.json": JSON.stringify({ dismissals: [{ fingerprint, reason: "Known" }] }) });
  expect((await strict.push("main", { env })).exit_code).toBe(0);
});

test("a marker that the pusher wrote does not keep a new file from being read", async () => {
  const { work, push } = await gatedServer();
  work.commit({ "x.generated.ts": "// @generated\nexport const a = 1;\n" });
  const { updates } = await push();
  expect(updates[0].reviews[0].coverage).toEqual([{ file: "x.generated.ts", status: "reviewed" }]);
});

test("a new file's name does not keep it from being read, unless the server excludes it", async () => {
  const { work, push } = await gatedServer();
  const files = ["node_modules/a/index.js", "x.generated.ts", "yarn.lock"];
  work.commit(Object.fromEntries([...files, "y.min.js"].map((path) => [path, `run("${path}");\n`])));
  const { updates } = await push("main", { settings: { exclude: ["*.min.js"] } });
  const read = updates[0].reviews[0].coverage.filter(({ status }) => status === "reviewed");
  expect(read.map(({ file }) => file)).toEqual(files);
});

test("it fails closed and names the way forward, unless it only reports", async () => {
  const script = () => (response) => response.writeHead(401).end("{}");
  const { work, server, push } = await gatedServer({ script });
  work.commit({ "a.js": "export const a = 1;\n" });
  const broken = new Repo(scratchDir(), {}).write({ "config.json": "{ oops" });
  for (const [env, code] of [
    [{}, "API_KEY_MISSING"],
    [{ AI_REVIEW_OPENAI_KEY: "wrong" }, "API_KEY_INVALID"],
    [{ AI_REVIEW_MODEL: undefined, AI_REVIEW_OPENAI_BASE_URL: undefined }, "API_KEY_MISSING"],
    [{ AI_REVIEW_CONFIG_DIR: broken.dir }, "INVALID_SETTINGS"],
    [{ AI_REVIEW_CONFIG_DIR: server.path("absent") }, "INVALID_SETTINGS"],
    [{ AI_REVIEW_CONFIG_DIR: "hooks" }, "INVALID_SETTINGS"],
  ]) {
    const result = await push("main", { env });
    expect(result).toMatchObject({ exit_code: 2, code });
    expect(result.text).toMatch(/hint: .*The push was refused.*show the error to an administrator/s);
    expect(await push("main", { env, reportOnly: true })).toMatchObject({ exit_code: 0, code });
  }
  expect((await push("main", { local: true })).exit_code).toBe(0);
});

test("the byte cap is 800 KB, or what the variable or the option says", async () => {
  const { work, push } = await gatedServer();
  const lines = (kilobytes) => ({ "big.txt": `${"word ".repeat(204)}ab\n`.repeat(kilobytes) });
  work.commit(lines(799));
  expect((await push("main", { local: true })).exit_code).toBe(0);
  work.commit(lines(801));
  const refused = await push();
  expect(refused).toMatchObject({ exit_code: 2, code: "DIFF_TOO_LARGE", prompt: "" });
  expect(refused.text).toMatch(/limit of 800 KB.*--max-diff-bytes.*<earlier commit>/s);
  expect(refused.text).not.toContain("--files");
  const raised = { local: true, env: { AI_REVIEW_MAX_DIFF_BYTES: "900000" } };
  expect((await push("main", raised)).exit_code).toBe(0);
  expect((await push("main", { ...raised, settings: { maxDiffBytes: 1000 } })).code).toBe("DIFF_TOO_LARGE");
});

test("a secret that is added and removed is caught, whatever holds it", async () => {
  const { work, push } = await gatedServer();
  const body = "export const kept = 1;\n".repeat(20);
  const pem = () =>
    generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs8", format: "pem" });
  const emptyKey = pem().replace(/\n.*\n(?=-)/s, "\n");
  work.commit({ "old.js": body, "host.txt": emptyKey });
  const files = {
    "plain.js": leak("plain"),
    'é "x"\t[id] b.js': leak("odd"),
    "two words.js": leak("space"),
    "wide.ps1": utf16(leak("wide")),
    "a.generated.js": leak("generated"),
    "new.js": body + leak("renamed"),
    "host.txt": pem(),
  };
  work.commit({ ...files, "old.js": null });
  work.commit(Object.fromEntries(Object.keys(files).map((name) => [name, null])));
  const result = await push();
  expect(result.exit_code).toBe(1);
  expect(result.updates[0].reviews[0].issues.map(({ file }) => file).sort()).toEqual(
    Object.keys(files).sort(),
  );
  expect(result.text).toMatch(/^refs\/heads\/main: failed\n.*in commit \w{12}.*git rebase -i/s);
  expect(result.text).not.toMatch(/SKIPPED|PASSED/);
  expect(JSON.stringify(result)).not.toMatch(/ghp_\w{20}/);
});

test("so is one that only a merge had, and a dismissal covers that secret alone", async () => {
  const { work, server, push } = await gatedServer();
  work.git("switch", "-qc", "side");
  work.commit({ "side.js": "export const side = 1;\n" });
  work.git("switch", "-q", "main");
  work.git("merge", "-q", "--no-ff", "--no-commit", "side");
  work.commit({ "in merge.js": leak(), "wïde.ps1": utf16(leak("wide")) });
  work.commit({ "in merge.js": null, "wïde.ps1": null });
  const result = await push();
  const { issues } = result.updates[0].reviews[0];
  expect(issues.map(({ file }) => file).sort()).toEqual(["in merge.js", "wïde.ps1"]);
  expect(result.text).not.toContain("PASSED");
  expect((await push("main", { reportOnly: true })).advice[1]).toContain("revoke it");

  for (const { fingerprint } of issues)
    await dismiss({ cwd: server.dir, env: server.env, issue: fingerprint });
  expect((await push()).exit_code).toBe(0);
  work.commit({ "in merge.js": leak("another") });
  work.commit({ "in merge.js": null });
  expect((await push()).exit_code).toBe(1);
});
