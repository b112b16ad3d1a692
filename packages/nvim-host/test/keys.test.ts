import { createRepo } from "@vetdiff/testkit";
import { expect, it } from "vitest";
import { onEachNeovim, startEditor } from "./editor.js";

const BEFORE = { "a.txt": "one\ntwo\nthree\nfour\n", "b.txt": "b\n" };
const AFTER = { "a.txt": "ONE\ntwo\nthree\nFOUR\n", "b.txt": "B\n" };
const WHICH_KEY = `package.loaded["which-key"] = { add = function(groups) _G.group = groups[1][1] .. " " .. groups[1].group end }`;

onEachNeovim("keys and the list", (bin) => {
  it("shows the person's own keys, and gives back what they shadowed", async () => {
    const editor = await startEditor(bin, createRepo(BEFORE), {
      before: `vim.g.mapleader = "," vim.keymap.set("n", "<leader>rn", "<Cmd>let g:ran = 'rename'<CR>")`,
      options: { keys: { accept: "ga", quit: false } },
    });
    const ran = async (keys) => {
      await editor.lua('vim.g.ran = "nothing"');
      await editor.press(keys);
      return editor.nvim.getVar("ran");
    };
    await editor.run("edit a.txt", "nnoremap <buffer> <expr> ga execute('let g:ran = \"expr\"')");
    await editor.lua('vim.keymap.set("n", "]h", function() vim.g.ran = "callback" end, { buffer = true })');
    await editor.turn({ "a.txt": AFTER["a.txt"] });
    expect(await editor.hints()).toEqual([
      "1: [1/2] ga approve | ,rr reject | ,rA all | ,rR reject all",
      "4: [2/2] ga approve | ,rr reject",
    ]);
    expect([await ran(",rn"), await ran("]h"), await ran("ga"), await ran("ga")]).toEqual([
      "rename",
      "nothing",
      "nothing",
      "nothing",
    ]);
    expect([await editor.count(), await ran("]h"), await ran("ga")]).toEqual([0, "callback", "expr"]);
    expect(
      await editor.lua(
        'return { #vim.api.nvim_buf_get_keymap(0, "n"), #vim.api.nvim_buf_get_keymap(0, "x") }',
      ),
    ).toEqual([2, 0]);
  });

  it("undoes the last decision of a review, from whichever buffer", async () => {
    const repo = createRepo(BEFORE);
    const editor = await startEditor(bin, repo, { options: { checks: false } });
    await editor.run("edit b.txt");
    await editor.turn({ "b.txt": "B\n" });
    await editor.press("<leader>rr");
    expect([await editor.count(), await editor.lines()]).toEqual([0, ["b"]]);
    await editor.press("<leader>ru");
    expect([await editor.count(), await editor.lines()]).toEqual([1, ["B"]]);
    await editor.press("<leader>ra:edit a.txt<CR><leader>ru");
    expect([await editor.count(), await editor.where()]).toEqual([1, "b.txt:1"]);
    await editor.press("<leader>rr");
    expect(repo.git("status", "--short")).toBe("");
  });

  it("goes round the files, keeps the list and the statusline current, and leaves other lists alone", async () => {
    const editor = await startEditor(bin, createRepo(BEFORE), { before: WHICH_KEY });
    const status = () =>
      editor.lua(`return vim.api.nvim_eval_statusline("%{v:lua.require'vetdiff'.status()}", {}).str`);
    const list = () =>
      editor.lua(
        "local list = vim.fn.getqflist({ title = 0, size = 0, winid = 0 }) return { list.title, list.size, list.winid ~= 0 }",
      );
    const makeList = (title) =>
      editor.lua('vim.fn.setqflist({}, " ", { title = ..., items = { { text = "mine" } } })', title);
    expect([await editor.lua("return _G.group"), await status()]).toEqual(["<leader>r Agent review", ""]);
    await makeList("earlier");
    await editor.run("edit a.txt");
    await editor.turn(AFTER);
    expect([await list(), await status()]).toEqual([["Agent Review", 3, true], "3 hunks"]);

    const stops = [];
    for (const key of ["]h", "]h", "]h", "[h", "[h", "[h"]) {
      await editor.press(key);
      stops.push(await editor.where());
    }
    expect(stops).toEqual(["a.txt:4", "b.txt:1", "a.txt:1", "b.txt:1", "a.txt:4", "a.txt:1"]);

    await editor.press("<leader>ra");
    expect(await editor.quickfix()).toEqual(["a.txt|4| [~] 1 line(s)", "b.txt|1| [~] 1 line(s)"]);
    await makeList("later");
    await editor.press("<leader>ra");
    expect([await list(), await status()]).toEqual([["later", 1, true], "1 hunk"]);
    await editor.press("<leader>rn");
    expect(await list()).toEqual(["Agent Review", 1, true]);
    await editor.press("<leader>ra");
    expect([await list(), await status()]).toEqual([["Agent Review", 0, false], ""]);
    await editor.run("silent colder");
    expect(await list()).toEqual(["earlier", 1, false]);
    await editor.run("silent cnewer 2");
    expect(await list()).toEqual(["later", 1, false]);
  });
});
