import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../dist/bin.js", import.meta.url));

/** Starts the built program. */
export function startCli(repo, args, { env = {}, cwd = repo.dir, input = "" } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...repo.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const done = once(child, "close").then(([code]) => ({
    code,
    ...output,
    json: () => JSON.parse(output.stdout),
  }));
  return { child, output, done };
}

export function cli(repo, args, options = undefined) {
  return startCli(repo, args, options).done;
}
