import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { onCleanUp } from "@vetdiff/testkit";
import { attach } from "neovim";
import { describe, expect } from "vitest";

export const RUNTIME = fileURLToPath(new URL("..", import.meta.url)).replace(/[\\/]$/, "");
const SILENT = { info() {}, warn() {}, error() {}, debug() {}, level: "error" };
const NEOVIMS = (process.env.VETDIFF_NVIMS ?? "nvim").split(delimiter).flatMap((bin) => {
  const version = /v[\d.]+/.exec(spawnSync(bin, ["--version"], { encoding: "utf8" }).stdout ?? "")?.[0];
  return version ? [{ bin, version }] : [];
});

/** Runs a suite on each Neovim of `VETDIFF_NVIMS`, or else on the one on the PATH. */
export function onEachNeovim(title, suite) {
  if (NEOVIMS.length === 0) describe.skipIf(true)(`${title} (needs nvim)`, () => suite("nvim"));
  for (const { bin, version } of NEOVIMS) describe(`${title}, on Neovim ${version}`, () => suite(bin));
}

export function eventually(read) {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}

// Messages and questions are recorded, since a headless Neovim would wait for a key on either.
const PRELUDE = `
  _G.said, _G.asked, _G.answer = {}, {}, 2
  vim.notify = function(text) table.insert(_G.said, text) end
  vim.fn.confirm = function(text) table.insert(_G.asked, text) return _G.answer end
  vim.opt.runtimepath:prepend(...)
`;

/** A real headless Neovim in the repository, with the plugin set up. `before` is Lua that runs first. */
export async function startEditor(bin, repo, { options = {}, before = "", env = {}, cwd = repo.dir } = {}) {
  const args = ["--embed", "--headless", "--clean", "-n", "-i", "NONE"];
  const child = spawn(bin, args, { cwd, env: { ...repo.env, ...env } });
  const exited = once(child, "exit");
  child.stdin.on("error", () => {});
  const nvim = attach({ proc: child, options: { logger: SILENT } });
  const lua = (code, ...values) => nvim.lua(code, values);
  const editor = {
    nvim,
    lua,
    /** Waits until the host has answered everything and the screen has followed. */
    async settle() {
      const isIdle = () =>
        lua(`return not package.loaded["vetdiff.host"] or require("vetdiff.host").is_idle()`);
      await eventually(async () => (await isIdle()) && (await isIdle())).toBe(true);
      expect(await nvim.getVvar("errmsg")).toBe("");
    },
    async run(...commands) {
      for (const command of commands) await nvim.command(command);
      await editor.settle();
    },
    async press(keys) {
      await lua(
        `vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(..., true, true, true), "mtx", false)`,
        keys,
      );
      await editor.settle();
    },
    /** Goes away, lets the agent write these files, and comes back. */
    async turn(files) {
      await editor.run("doautocmd FocusLost");
      repo.write(files);
      await editor.run("doautocmd FocusGained");
    },
    lines: () => lua("return vim.api.nvim_buf_get_lines(0, 0, -1, false)"),
    where: () => lua(`return vim.fn.expand("%:.") .. ":" .. vim.fn.line(".")`),
    count: () => lua(`return require("vetdiff").count()`),
    said: async () => (await lua("return _G.said")).join("\n"),
    quickfix: () =>
      lua(`return vim.tbl_map(function(item)
        return ("%s|%d| %s"):format(vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ":."), item.lnum, item.text)
      end, vim.fn.getqflist())`),
    /** The extmarks of `vetdiff.hints` or `vetdiff.overlay` in the current buffer, as `[id, row, column, details]`. */
    marks: (name) =>
      lua(
        `return vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace(...), 0, -1, { details = true })`,
        `vetdiff.${name}`,
      ),
    hints: async () =>
      (await editor.marks("hints")).map(
        ([, row, , { virt_text }]) => `${row + 1}: ${virt_text.map(([text]) => text).join("")}`,
      ),
    async quit(command = "qall!") {
      if (child.exitCode === null && child.signalCode === null) nvim.notify("nvim_command", [command]);
      await exited;
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
  onCleanUp(() => editor.quit());
  await lua(PRELUDE, RUNTIME);
  await lua(before);
  await lua(`require("vetdiff").setup(...)`, options);
  await editor.settle();
  return editor;
}
