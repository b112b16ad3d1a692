// What someone outside the checkout does: make a project, install into it, and review a faulty change.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { answer, createRepo, modelIssue, scratchDir, startModel } from "../../packages/testkit/src/index.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

// The user's npm settings stay. What `npm run` and the test runner added goes.
const ADDED =
  /^(?:npm_(?!config_)|npm_config_(?:local_prefix|user_agent)$|NODE_(?:PATH|ENV)$|INIT_CWD$|VITEST)/;
export const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ADDED.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  npm_config_update_notifier: "false",
  // A copy of the checkout has the same inputs, so it may reuse the build that was just made.
  TURBO_CACHE_DIR: join(ROOT, ".turbo", "cache"),
};

/** Runs a program, and returns its standard output if it ends with `code`. */
export async function run(cwd, [program, ...args], { env = USER_ENV, code = 0 } = {}) {
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(code);
  return stdout;
}

export async function projectWith(specs) {
  const dir = scratchDir();
  writeFileSync(join(dir, "package.json"), '{ "private": true, "type": "module" }\n');
  await run(dir, ["npm", "install", ...specs]);
  return dir;
}

/** A repository of the working tree as it is now, whatever the checkout's own history is like. */
export function copyOfCheckout() {
  const repo = createRepo();
  repo.git(`--work-tree=${ROOT}`, "add", "-A");
  repo.git("commit", "-qm", "Copy");
  repo.git("reset", "-q", "--hard");
  return repo;
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** `command` must print, as JSON, a review in which the model, two grammars and the YAML parser took part. */
export async function expectReview(command, env = {}) {
  const repo = createRepo({ "a.py": "go()\n", "b.ts": "go();\n", "c.yml": "a: 1\n", "d.js": "add(1, 2);\n" });
  repo.stage({ "a.py": "go(\n", "b.ts": "go(;\n", "c.yml": "a: [1\n", "d.js": "add(1, -2);\n" });
  const model = await startModel(() => answer([modelIssue({ file: "d.js", quote: "add(1, -2);" })]));
  const output = await run(repo.dir, command, { env: { ...repo.env, ...env, ...model.env }, code: 1 });
  const { verdict, issues } = JSON.parse(output);
  expect([verdict, ...issues.map(({ file, sources }) => `${file} ${sources}`).sort()]).toEqual([
    "fail",
    "a.py syntax-error",
    "b.ts syntax-error",
    "c.yml invalid-yaml",
    "d.js correctness",
  ]);
}
