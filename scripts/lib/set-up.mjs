// Set-up writes only to stderr and leaves stdin unread: both other streams belong to the program that follows.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pnpm, tool } from "./tools.mjs";
import { listPackages, root } from "./workspace.mjs";

/** The CLI's exit code for an error. A 1 would read as a failed review. */
const SET_UP_FAILED = 2;

export const cliPath = join(root, "packages", "cli", "dist", "bin.js");

/** Installs from the lock file, unless nothing that decides the result has changed. */
export function install() {
  const stamp = join(root, "node_modules", ".vetdiff-installed");
  if (readIfThere(stamp) === installState()) return;
  rmSync(stamp, { force: true });
  console.error("Installing dependencies…");
  const flags = ["--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
  if (pnpm(["install", ...flags], { stdio: ["ignore", 2, 2] }).status !== 0) {
    stop("The install failed. If you changed a package.json, run: npm run pnpm -- install");
  }
  writeFileSync(stamp, installState());
}

/** Builds what the CLI needs, and says nothing unless it is the first time or it fails. */
export function buildToRun() {
  if (!existsSync(cliPath)) console.error("Building…");
  const args = ["run", "build", "--output-logs=errors-only"];
  const { status, output } = tool("turbo", "turbo", args, { stdio: ["ignore", "pipe", "pipe"] });
  if (status !== 0) stop(`${output}The build failed.`);
}

/** Builds every package with its declarations, as it would be published. */
export function buildAll() {
  // turbo restores its cache over whatever is there, which would keep the files of an earlier build.
  for (const { dir } of listPackages()) rmSync(join(dir, "dist"), { recursive: true, force: true });
  const args = ["run", "build", "types", "--output-logs=errors-only"];
  if (tool("turbo", "turbo", args, { stdio: ["ignore", 2, 2] }).status !== 0) stop("The build failed.");
}

function installState() {
  const dirs = [root, join(root, "examples"), ...listPackages().map(({ dir }) => dir)];
  const state = [
    [root, process.platform, process.arch],
    ["pnpm-lock.yaml", "pnpm-workspace.yaml"].map((file) => readIfThere(join(root, file))),
    dirs.map((dir) => [readIfThere(join(dir, "package.json")), existsSync(join(dir, "node_modules"))]),
  ];
  return createHash("sha256").update(JSON.stringify(state)).digest("hex");
}

/** @param {string} path */
function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

/** @param {string} message */
function stop(message) {
  throw new SetUpError(message);
}

export class SetUpError extends Error {
  exitCode = SET_UP_FAILED;
}
