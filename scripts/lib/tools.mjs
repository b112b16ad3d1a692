import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { readManifest, root } from "./workspace.mjs";

/** @typedef {import("node:child_process").SpawnSyncOptions} SpawnOptions */

/**
 * Runs an installed package's program through Node, which needs no shell on Windows.
 * @param {string} name The package.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export function tool(name, program, args, options) {
  const dir = join(root, "node_modules", name);
  const { bin } = readManifest(dir);
  const script = typeof bin === "string" ? bin : bin?.[program];
  if (!script) throw new Error(`${name} has no program named ${program}.`);
  return node([join(dir, script), ...args], options);
}

/**
 * Runs the pnpm that package.json pins, with only npm at hand.
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export function pnpm(args, options) {
  const exec = [
    "exec",
    "--yes",
    "--prefer-offline",
    "--",
    String(readManifest(root).packageManager),
    ...args,
  ];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith("npm-cli.js")) return node([npm, ...exec], options);
  // On Windows npm is a batch file, which only a shell can start.
  if (process.platform !== "win32") return run("npm", exec, options);
  return run(`npm ${exec.map((arg) => `"${arg}"`).join(" ")}`, [], { ...options, shell: true });
}

/**
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export function node(args, options) {
  return run(process.execPath, args, options);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {{ status: number, output: string }} `output` is whatever was piped.
 */
function run(command, args, options) {
  const defaults = { cwd: root, env: toolEnv(), maxBuffer: 2 ** 28 };
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    stdio: "inherit",
    ...defaults,
    ...options,
  });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  return { status: status ?? 1, output: `${stdout ?? ""}${stderr ?? ""}` };
}

function toolEnv() {
  // `npm -s` would silence an install's errors, an outer npx would steer ours, the `--force` with which npm
  // prepares a git URL would have pnpm fetch every platform's packages, and a git hook's
  // variables would make turbo hash another repository.
  const inherited =
    /^(npm_config_(loglevel|force|global|location|prefix|package|call)|GIT_(DIR|WORK_TREE|INDEX_FILE)|PATH)$/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
    // turbo and publint look for pnpm here.
    PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
    TURBO_TELEMETRY_DISABLED: "1",
    TURBO_NO_UPDATE_NOTIFIER: "1",
  };
}
