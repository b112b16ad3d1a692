// Checks the Neovim plugin's Lua: format, lint and types. With --write, only formats it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { root } from "./lib/workspace.mjs";

const { env } = process;
const cwd = join(root, "packages", "nvim-host");
const stylua = env.STYLUA || "stylua";

if (process.argv.includes("--write")) {
  if (isThere(stylua)) run(stylua, ["lua"]);
} else {
  step("format", stylua, (program) => run(program, ["--check", "lua"]));
  step("lint", env.LUACHECK || "luacheck", (program) => run(program, ["--quiet", "--codes", "lua"]));
  step("types", env.LUA_LANGUAGE_SERVER || "lua-language-server", checkTypes);
}

/**
 * @param {string} name
 * @param {string} program
 * @param {(program: string) => void} work
 */
function step(name, program, work) {
  if (isThere(program)) work(program);
  else skip(name, program);
}

/** @param {string} server */
function checkTypes(server) {
  // The API's annotations come with Neovim, and the last of the list is the newest.
  const nvim = env.VETDIFF_NVIMS?.split(delimiter).at(-1) || "nvim";
  const ask = 'lua io.write(vim.fn.has("nvim-0.12") == 1 and vim.env.VIMRUNTIME or "")';
  const args = ["--clean", "--headless", "-c", ask, "-c", "quit"];
  const runtime = spawnSync(nvim, args, { encoding: "utf8" }).stdout;
  if (!runtime) return skip("types", "Neovim 0.12 or later");
  // Otherwise the server writes beside its own program, which may be read-only.
  const scratch = mkdtempSync(join(tmpdir(), "vetdiff-lua-"));
  try {
    const paths = [`--logpath=${join(scratch, "log")}`, `--metapath=${join(scratch, "meta")}`];
    run(server, [`--check=${cwd}`, "--checklevel=Hint", ...paths], { VIMRUNTIME: runtime });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** @param {string} program */
function isThere(program) {
  return !spawnSync(program, ["--version"], { stdio: "ignore" }).error;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
function run(program, args, variables) {
  const { status } = spawnSync(program, args, { cwd, stdio: "inherit", env: { ...env, ...variables } });
  if (status !== 0) process.exitCode = 1;
}

/**
 * @param {string} name
 * @param {string} need
 */
function skip(name, need) {
  console.log(`Skipped the Lua ${name} check: it needs ${need}.`);
  if (env.VETDIFF_NO_SKIP !== "1") return;
  console.error("VETDIFF_NO_SKIP=1 allows no skip.");
  process.exitCode = 1;
}
