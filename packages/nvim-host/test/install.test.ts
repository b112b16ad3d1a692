import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { installNeovimPlugin } from "../src/index.js";

const SOURCE = fileURLToPath(new URL("..", import.meta.url));
const PACK = "site/pack/vetdiff/start/vetdiff";
const read = (...parts) => readFileSync(join(...parts), "utf8");
const install = (dir, remove = false) => installNeovimPlugin({ env: {}, dir, remove });
const newDir = () => join(scratchDir(), "vetdiff");

test("copies the Lua, the help and a host that runs where it lands", async () => {
  const dir = newDir();
  expect(await install(dir)).toEqual({ status: "installed", dir });
  for (const path of ["lua/vetdiff/health.lua", "doc/vetdiff.txt", "dist/host.js"]) {
    expect(read(dir, path) === read(SOURCE, path), path).toBe(true);
  }
  expect(existsSync(join(dir, "dist/types"))).toBe(false);
  expect(JSON.parse(read(dir, "package.json"))).toEqual({ type: "module" });
  expect(read(dir, "plugin/vetdiff.lua").split("\n").slice(1)).toEqual([
    `vim.g.vetdiff_node = "${process.execPath}"`,
    'if not vim.g.loaded_vetdiff then require("vetdiff").setup() end',
    "",
  ]);
  const options = { cwd: dirname(dir), input: "", encoding: "utf8" } as const;
  expect(execFileSync(process.execPath, [join(dir, "dist/host.js")], options)).not.toContain("Error");
});

test.each([
  [(home) => ({ HOME: home }), ".local/share/nvim"],
  [(home) => ({ HOME: home, XDG_DATA_HOME: "" }), ".local/share/nvim"],
  [(home) => ({ HOME: home, XDG_DATA_HOME: join(home, "data") }), "data/nvim"],
  [(home) => ({ HOME: home, NVIM_APPNAME: "work" }), ".local/share/work"],
])("finds Neovim's data folder (%#)", async (envOf, data) => {
  const home = scratchDir();
  const { dir } = await installNeovimPlugin({ env: envOf(home) });
  expect(dir).toBe(join(home, data, PACK));
  expect(existsSync(join(dir, "plugin/vetdiff.lua"))).toBe(true);
});

test("an upgrade leaves nothing of the earlier copy", async () => {
  const dir = newDir();
  await install(dir);
  writeFileSync(join(dir, "dist/chunk-OLD.js"), "");
  appendFileSync(join(dir, ".vetdiff-install"), "dist/chunk-OLD.js\n");
  writeFileSync(join(dir, "lua/vetdiff/health.lua"), "-- older");
  expect(await install(dir)).toEqual({ status: "upgraded", dir });
  expect(existsSync(join(dir, "dist/chunk-OLD.js"))).toBe(false);
  expect(read(dir, "lua/vetdiff/health.lua")).toBe(read(SOURCE, "lua/vetdiff/health.lua"));
  expect(readdirSync(dirname(dir))).toEqual(["vetdiff"]);
});

test("takes an empty folder, and removes its own copy", async () => {
  const dir = newDir();
  mkdirSync(dir);
  expect((await install(dir)).status).toBe("installed");
  expect((await install(dir, true)).status).toBe("removed");
  expect((await install(dir, true)).status).toBe("absent");
  expect(readdirSync(dirname(dir))).toEqual([]);
});

test.each([false, true])("leaves alone what it did not make (remove: %s)", async (remove) => {
  const parent = scratchDir();
  const [folder, file, link, ours] = ["folder", "file", "link", "ours"].map((name) => join(parent, name));
  mkdirSync(folder);
  await install(ours);
  symlinkSync(folder, link);
  const mine = [join(folder, "init.lua"), file, join(ours, "lua/mine.lua")];
  for (const path of mine) writeFileSync(path, "mine");
  for (const dir of [folder, file, link, ours]) {
    await expect(install(dir, remove)).rejects.toMatchObject({
      code: "UNSAFE_PATH",
      message: expect.stringContaining(dir === ours ? "lua/mine.lua was added" : "did not make it"),
      hint: expect.stringContaining("--dir"),
    });
  }
  expect(mine.map((path) => read(path))).toEqual(["mine", "mine", "mine"]);
  expect(readdirSync(parent).sort()).toEqual(["file", "folder", "link", "ours"]);
});

test("says why there is nowhere to install", async () => {
  const file = newDir();
  writeFileSync(file, "");
  await expect(install(join(file, "below"))).rejects.toMatchObject({ code: "WRITE_FAILED" });
  await expect(install("")).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  await expect(install(undefined)).rejects.toMatchObject({
    code: "INVALID_ARGUMENT",
    hint: expect.stringContaining("XDG_DATA_HOME"),
  });
});
