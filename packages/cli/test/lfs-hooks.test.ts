import { spawnSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createRepo, scratchDir } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { filesOf, git, install, leak, run, uninstall, writeScript } from "./installed.js";
import { BIN } from "./run-cli.js";

const hasLfs = spawnSync("git", ["lfs", "version"]).status === 0;
const HOOK = ".git/hooks/pre-push";

function start() {
  const [repo, remote] = [createRepo({ "a.js": "one();\n" }), createRepo(undefined, ["--bare"])];
  repo.git("remote", "add", "origin", `file://${remote.dir}`);
  const uploaded = () =>
    remote.exists("lfs/objects")
      ? readdirSync(remote.path("lfs/objects"), { recursive: true }).filter((name) => name.length > 64)
      : [];
  return { repo, remote, uploaded };
}

async function adoptLfs(repo) {
  const { output } = await git(repo, "lfs install");
  repo.git("lfs", "track", "*.bin");
  repo.commit({ "picture.bin": Buffer.from([0, 1, 2, 0, 255]) });
  return output;
}

/** Pushes, and counts how often the upload was started. */
async function push(repo, env = {}) {
  const result = await git(repo, "push origin main", { env: { GIT_TRACE: "1", ...env } });
  return { ...result, uploads: result.output.match(/trace: exec: git-lfs pre-push/g)?.length ?? 0 };
}

/** The hook also looks for programs beside Node, so it is installed anew with a Node that has no neighbours. */
async function pathWithoutLfs(repo) {
  const folder = scratchDir();
  for (const tool of ["git", "sh", "cat", "node"])
    symlinkSync((await run(repo, ["sh", "-c", `command -v ${tool}`])).stdout.trim(), join(folder, tool));
  await install(repo, "pre-push", { program: [join(folder, "node"), BIN] });
  return folder;
}

describe.skipIf(!hasLfs)("pre-push beside Git LFS (needs git-lfs)", () => {
  test("when LFS comes second, its objects are uploaded and it gets its other hooks", async () => {
    const { repo, uploaded } = start();
    await install(repo, "pre-push");
    expect(await adoptLfs(repo)).toContain("vetdiff uploads Git LFS objects too");
    expect(await push(repo)).toMatchObject({ code: 0, uploads: 1 });
    expect(uploaded()).toHaveLength(1);
    for (const name of ["post-checkout", "post-commit", "post-merge"])
      expect(repo.read(`.git/hooks/${name}`)).toContain(`git lfs ${name}`);
  });

  test("uninstalling then leaves LFS's own hook, so the very next push uploads", async () => {
    const { repo, uploaded } = start();
    await install(repo, "pre-push");
    await adoptLfs(repo);
    await uninstall(repo);
    expect(await push(repo)).toMatchObject({ code: 0, uploads: 1 });
    expect(uploaded()).toHaveLength(1);
  });

  test("when LFS comes first, it uploads once, and gets its hook back whole", async () => {
    const { repo, uploaded } = start();
    await adoptLfs(repo);
    const before = filesOf(repo.path(".git/hooks"));
    await install(repo, "pre-push");
    expect(await push(repo)).toMatchObject({ code: 0, uploads: 1 });
    expect(uploaded()).toHaveLength(1);
    await uninstall(repo);
    expect(filesOf(repo.path(".git/hooks"))).toEqual(before);
  });

  test("a line that the person adds for LFS is not run twice", async () => {
    const { repo } = start();
    await install(repo, "pre-push");
    await adoptLfs(repo);
    writeScript(repo, HOOK, `${repo.read(HOOK)}git lfs pre-push "$@"\n`);
    expect(await push(repo)).toMatchObject({ code: 0, uploads: 1 });
  });

  test.each(["first", "second"])(
    "a push that is stopped uploads nothing, when LFS came %s",
    async (order) => {
      const { repo, uploaded } = start();
      if (order === "second") await install(repo, "pre-push");
      await adoptLfs(repo);
      await install(repo, "pre-push");
      repo.commit({ "key.js": leak() });
      expect(await push(repo)).toMatchObject({ code: 1, output: expect.stringContaining("git lfs push") });
      expect(uploaded()).toEqual([]);
    },
  );

  test("the push is stopped when git-lfs is missing, or an object is", async () => {
    const { repo, remote } = start();
    await install(repo, "pre-push");
    await adoptLfs(repo);
    expect(await push(repo, { PATH: await pathWithoutLfs(repo) })).toMatchObject({
      code: 1,
      output: expect.stringContaining("git-lfs was not found"),
    });
    await install(repo, "pre-push");
    expect(await push(repo.write({ ".git/lfs": null, "picture.bin": null }))).toMatchObject({
      code: 1,
      output: expect.stringContaining("could not upload"),
    });
    expect(remote.git("branch")).toBe("");
  });
});

test("someone without git-lfs, and so with nothing to upload, is told and may push", async () => {
  const { repo } = start();
  const PATH = await pathWithoutLfs(repo);
  expect(await push(repo, { PATH })).toMatchObject({
    code: 0,
    output: expect.not.stringContaining("Git LFS"),
  });
  repo.commit({ "art/.gitattributes": "*.bin filter=lfs -text\n" });
  expect(await push(repo, { PATH })).toMatchObject({
    code: 0,
    output: expect.stringContaining("git-lfs was not found"),
  });
});
