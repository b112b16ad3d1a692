import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { installHook, uninstallHook } from "@vetdiff/hook";
import { fakeToken } from "@vetdiff/testkit";
import { BIN } from "./run-cli.js";

export const leak = () => `use("${fakeToken()}");\n`;

export const install = (repo, name, options = {}) =>
  installHook({ cwd: repo.dir, env: repo.env, name, program: [process.execPath, BIN], ...options });

export const uninstall = (repo, name = undefined) => uninstallHook({ cwd: repo.dir, env: repo.env, name });

/** Runs a program without blocking, so that a model in this process can answer it. */
export async function run(repo, [program, ...args], { env = {}, cwd = repo.dir, input = "" } = {}) {
  const child = spawn(program, args, { cwd, env: { ...repo.env, ...env } });
  const result = { code: 0, stdout: "", output: "" };
  child.stdout.on("data", (text) => {
    result.stdout += text;
    result.output += text;
  });
  child.stderr.on("data", (text) => {
    result.output += text;
  });
  child.stdin.on("error", () => {}).end(input);
  [result.code] = await once(child, "close");
  return result;
}

export const git = (repo, line, options = undefined) => run(repo, ["git", ...line.split(" ")], options);

export function writeScript(repo, file, text, mode = 0o755) {
  chmodSync(repo.write({ [file]: text }).path(file), mode);
}

/** Every file, link and mode below a folder, but for git's own data. */
export function filesOf(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => !/^(?:\.git\/)?(?:objects|logs|refs|index|vetdiff(?!-)|[A-Z_]+$)/.test(name))
    .sort()
    .map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      const content = stats.isFile()
        ? readFileSync(path, "latin1")
        : stats.isSymbolicLink() && readlinkSync(path);
      return [name, stats.mode, content];
    });
}
