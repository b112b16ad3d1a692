import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkHooks } from "@vetdiff/hook";
import { createRepo, Repo, scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { filesOf, git, install, leak, run, uninstall, writeScript } from "./installed.js";
import { BIN, cli } from "./run-cli.js";

const HOOK = ".git/hooks/pre-push";
const RECORD = 'echo "$(basename "$0") $1 $(cat)" > seen';
const STOPPED = { code: 1, output: expect.stringMatching(/Secret added[\s\S]*was stopped/) };
const start = () => createRepo({ "a.js": "one();\n" });
const commitLeak = (repo, options = undefined) =>
  git(repo.write({ "a.js": leak() }), "commit -am x", options);
const check = async (repo, env = {}) => checkHooks({ cwd: repo.dir, env: { ...repo.env, ...env } });

test.each(
  Object.entries({
    "ends early": (repo) => writeScript(repo, HOOK, `#!/bin/sh -eu\n${RECORD}\nexit 0\nfalse`, 0o700),
    "has CRLF and Latin-1": (repo) =>
      writeScript(repo, HOOK, Buffer.from(`#!/usr/bin/env bash\n# caf\xe9\r\n${RECORD} #\r\n`, "latin1")),
    "is not shell, and needs a neighbour": (repo) => {
      repo.write({ ".git/hooks/name.json": '"pre-push"' });
      const seen = 'require("./name.json") + " " + process.argv[2] + " " + fs.readFileSync(0)';
      writeScript(
        repo,
        HOOK,
        `#!/usr/bin/env node\nconst fs = require("fs"); fs.writeFileSync("seen", ${seen});`,
      );
    },
    "is a relative link": (repo) => {
      writeScript(repo, "dispatch", `#!/bin/sh\n${RECORD}\n`);
      symlinkSync("../../dispatch", repo.path(HOOK));
    },
  }),
)("a hook that %s gets its arguments and input, ours runs too, and it comes back whole", async (_, setUp) => {
  const repo = start();
  repo.git("remote", "add", "origin", createRepo(undefined, ["--bare"]).dir);
  const id = repo.commit({ "a.js": leak() });
  setUp(repo);
  const before = filesOf(repo.dir);
  await install(repo, "pre-push");
  expect((await install(repo, "pre-push")).files).toEqual([]);
  expect(await git(repo, "push origin main")).toMatchObject(STOPPED);
  expect(repo.read("seen")).toBe(`pre-push origin refs/heads/main ${id} refs/heads/main ${"0".repeat(40)}\n`);
  await uninstall(repo.write({ seen: null }));
  expect(filesOf(repo.dir)).toEqual(before);
});

test("the user's hook can still stop a commit, what it stages is reviewed, and later lines are kept", async () => {
  const repo = start();
  await install(repo, "pre-commit");
  const mine = `[ -z "$REFUSE" ] || exit 1\necho '${leak().trim()}' > b.js; git add b.js\n`;
  repo
    .write({ ".git/hooks/pre-commit": repo.read(".git/hooks/pre-commit") + mine })
    .stage({ "a.js": "two();\n" });
  expect(await git(repo, "commit -m x", { env: { REFUSE: "1" } })).toMatchObject({ code: 1, output: "" });
  expect(await git(repo, "commit -m x")).toMatchObject(STOPPED);
  await uninstall(repo);
  expect(repo.read(".git/hooks/pre-commit")).toMatch(/^#!\/bin\/sh\n#.*\n\[ -z "\$REFUSE/);
});

test("a hook that was switched off stays off", async () => {
  const repo = start();
  writeScript(repo, ".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n", 0o644);
  const before = filesOf(repo.path(".git"));
  await install(repo, "pre-commit");
  expect((await git(repo.write({ "a.js": "two();\n" }), "commit -am x")).code).toBe(0);
  await uninstall(repo);
  expect(filesOf(repo.path(".git"))).toEqual(before);
});

test("a tracked hook gains lines that do nothing in another clone, and one that cannot is left alone", async () => {
  const repo = start();
  writeScript(repo, "hooks/pre-commit", "#!/bin/sh\necho theirs\n");
  writeScript(repo, "hooks/pre-push", "#!/usr/bin/env python3\n");
  repo.commit();
  repo.git("config", "core.hooksPath", "hooks");
  const before = filesOf(repo.dir);
  await expect(install(repo, "pre-push")).rejects.toMatchObject({ code: "HOOK_CONFLICT" });
  expect(filesOf(repo.dir)).toEqual(before);

  await install(repo, "pre-commit");
  const shared = repo.read("hooks/pre-commit");
  for (const path of [repo.dir, BIN, process.execPath]) expect(shared).not.toContain(path);
  expect(await commitLeak(repo)).toMatchObject(STOPPED);
  const other = start();
  writeScript(other, ".git/hooks/pre-commit", shared);
  expect(await commitLeak(other)).toMatchObject({ code: 0, output: expect.stringContaining("theirs") });
  await uninstall(repo.write({ "a.js": "one();\n" }));
  expect(filesOf(repo.dir)).toEqual(before);
});

test("a global hook reviews only where it is installed, until the last repository leaves", async () => {
  const [one, two, global] = [start(), start(), new Repo(scratchDir(), {})];
  writeScript(global, "hooks/pre-commit", "#!/bin/sh\necho theirs\n");
  const before = filesOf(global.dir);
  for (const repo of [one, two]) {
    repo.git("config", "--global", "core.hooksPath", global.path("hooks"));
    await install(repo, "pre-commit");
  }
  await uninstall(one);
  expect(await commitLeak(one)).toMatchObject({ code: 0, output: expect.stringContaining("theirs") });
  expect(await commitLeak(two)).toMatchObject(STOPPED);
  await uninstall(two);
  expect(filesOf(global.dir)).toEqual(before);
  two.git("config", "core.hooksPath", two.path("a.js"));
  await expect(install(two, "pre-commit")).rejects.toMatchObject({ code: "HOOK_CONFLICT" });
});

test("under husky it goes in the project's script, and HUSKY=0 turns it off", async () => {
  const repo = createRepo({ "a.js": "one();\n", ".husky/pre-commit": "echo theirs; exit 0" });
  writeScript(repo, ".husky/_/pre-commit", '#!/bin/sh\n[ "$HUSKY" = 0 ] || sh -e .husky/pre-commit "$@"\n');
  repo.git("config", "core.hooksPath", ".husky/_");
  await install(repo, "pre-commit");
  expect(await commitLeak(repo)).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^theirs\n[\s\S]*Secret/),
  });
  expect(await check(repo, { HUSKY: "0" })).toMatchObject([{ status: "warning" }]);
  await uninstall(repo);
  expect(repo.read(".husky/pre-commit")).toBe("echo theirs; exit 0");
});

test("under lefthook it goes in the local config, and under the pre-commit framework in the legacy hook", async () => {
  const local = "# Mine\r\npre-commit:\r\n    parallel:   true # Faster\r\npre-push:\r\n";
  const repo = createRepo({
    "lefthook.yml": "{}\n",
    ".gitignore": "*-local.yml\n",
    "lefthook-local.yml": local,
  });
  writeScript(repo, HOOK, "#!/bin/sh\ncall_lefthook run pre-push\n");
  writeScript(repo, ".git/hooks/pre-commit", "#!/bin/sh\n# File generated by pre-commit: x\n");
  const before = filesOf(repo.dir);
  await install(repo, "pre-push");
  expect(repo.read("lefthook-local.yml")).toBe(
    `${local.replace("   true", " true")}    scripts:\r\n        vetdiff.sh:\r\n            runner: sh\r\n            use_stdin: true\r\n`,
  );
  expect((await install(repo, "pre-commit")).files).toContain(repo.path(".git/hooks/pre-commit.legacy"));
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(await check(repo)).toMatchObject([{ status: "ok" }, { status: "ok" }]);
  await uninstall(repo);
  expect(filesOf(repo.dir)).toEqual(before);
});

test("with a bare PATH it finds the program, after an upgrade too, and otherwise stops the commit", async () => {
  const repo = start();
  const base = join(scratchDir(), `it's "a" $folder`);
  const link = (target, path) => {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
    return path;
  };
  for (const tool of ["git", "sh"])
    link((await run(repo, ["sh", "-c", `command -v ${tool}`])).stdout.trim(), join(base, "path", tool));
  const env = { PATH: join(base, "path") };
  const program = [
    link(process.execPath, join(base, "v1/bin/node")),
    link(BIN, join(base, "v1/bin/vetdiff")),
  ];
  await install(repo, "pre-commit", { program });
  expect(await commitLeak(repo, { env })).toMatchObject(STOPPED);

  rmSync(join(base, "v1"), { recursive: true });
  link(process.execPath, join(base, "v2/bin/node"));
  expect(await check(repo)).toMatchObject([
    { status: "warning", hint: "Run: vetdiff hook install pre-commit" },
  ]);
  expect(await commitLeak(repo, { env })).toMatchObject({
    code: 1,
    output: expect.stringMatching(/not found[\s\S]*--no-verify/),
  });
  const wrapper = `#!/bin/sh\nexec node '${BIN}' "$@"\n`;
  writeScript(repo, "node_modules/.bin/vetdiff", wrapper);
  expect(await commitLeak(repo, { env })).toMatchObject(STOPPED);
  repo.write({ node_modules: null });
  writeScript(new Repo(base, {}), "v2/bin/vetdiff", wrapper);
  expect(await commitLeak(repo, { env })).toMatchObject(STOPPED);
});

test("pre-receive works in a bare repository, and fails closed", async () => {
  const [repo, server] = [start(), createRepo(undefined, ["--bare"])];
  const before = filesOf(server.dir);
  mkdirSync(join(server.dir, "../rules"));
  const args = ["--local", "--config", "../rules", "--allow-override", "ann"];
  expect((await cli(server, ["hook", "install", "pre-receive", "--", ...args])).code).toBe(0);
  expect(server.git("config", "receive.advertisePushOptions")).toBe("true");
  expect((await check(server))[0].detail).toContain(`--config ${join(server.dir, "../rules")} `);
  const push = () => run(repo, ["git", "push", server.dir, "main"]);
  expect((await push()).code).toBe(0);
  repo.commit({ "a.js": leak() });
  expect(await push()).toMatchObject({ code: 1, output: expect.stringContaining("Secret added") });
  server.write({ "vetdiff-hooks/pre-receive": null });
  expect(await push()).toMatchObject({
    code: 1,
    output: expect.stringContaining("hook install pre-receive"),
  });
  expect(await check(server)).toMatchObject([{ status: "error" }]);
  await uninstall(server.write({ ".ai-review": null }));
  expect(filesOf(server.dir)).toEqual(before);
});

test("wrong flags are refused before anything is written, and doctor sees a hook that was replaced", async () => {
  const repo = start();
  const before = filesOf(repo.dir);
  const wrong = [
    "pre-comit",
    "pre-commit pre-push",
    "-- --locl",
    "-- --lens secuirty",
    "codex -- --preview",
    "pre-receive -- --config none",
  ];
  for (const { code } of await Promise.all(
    wrong.map((line) => cli(repo, ["hook", "install", ...line.split(" ")])),
  ))
    expect(code).toBe(2);
  expect(filesOf(repo.dir)).toEqual(before);
  expect((await cli(repo, ["hook", "install", "--", "--lens", "security"])).stdout).toContain(
    "Installed the pre-commit hook.",
  );
  repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\n" });
  expect(await cli(repo, ["doctor"])).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(
      /✗ pre-commit hook .* does not run it.*\n.*install pre-commit -- --lens security/,
    ),
  });
});
