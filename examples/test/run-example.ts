import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Runs a program as an outsider would: in a process of its own, on the built packages. */
export function runExample(name, repo, { args = [], env = {} } = {}) {
  const file = fileURLToPath(new URL(`../${name}`, import.meta.url));
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [file, ...args],
      { cwd: repo.dir, env: { ...repo.env, ...env } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
