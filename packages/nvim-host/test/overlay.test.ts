import { createRepo } from "@vetdiff/testkit";
import { expect, it } from "vitest";
import { eventually, onEachNeovim, startEditor } from "./editor.js";

const LONG = `long ${"word ".repeat(20)}end`;
const BEFORE = `top\none\n\tlet 名前\t= old(1);\ntwo\n${LONG}\nthree\nfour\ntail\n`;
const AFTER = "one\n\tlet 名前\t= new(1);\ntwo\nthree\nfour\n";

// As much of mini.diff as the plugin relies on. Like the real one, it forgets a buffer that is disabled.
const MINI_DIFF = `
  local data, M = {}, {}
  local function id(buf) return buf == 0 and vim.api.nvim_get_current_buf() or buf end
  function M.get_buf_data(buf) return data[id(buf)] end
  function M.disable(buf) data[buf] = nil end
  function M.toggle_overlay(buf) data[buf].overlay = not data[buf].overlay end
  function M.set_ref_text(buf, text) M.enable(buf) data[buf].ref_text = text end
  function M.enable(buf)
    if data[buf] then return end
    local source = ((vim.b[buf].minidiff_config or {}).source or {})[1]
    data[buf] = { overlay = false, source = source and source.name or "git" }
    if source then source.attach(buf) end
  end
  _G.MiniDiff = M
`;

/** The rows of the screen that show the first window. */
const SCREEN = `
  vim.cmd("redraw")
  local rows = {}
  for row = 1, vim.fn.winheight(0) do
    local text = ""
    for column = 1, vim.o.columns do text = text .. vim.fn.screenstring(row, column) end
    rows[row] = text:gsub("%s+$", "")
  end
  return vim.tbl_filter(function(text) return text ~= "~" end, rows)
`;

async function review(bin, settings = {}) {
  const repo = createRepo({ "a.txt": BEFORE });
  const editor = await startEditor(bin, repo, settings);
  await editor.run("edit a.txt");
  return editor;
}

onEachNeovim("the overlay", (bin) => {
  it("shows removed lines in place, marks changed words, and fits the window", async () => {
    const editor = await review(bin, { before: 'vim.g.mapleader = " "' });
    await editor.nvim.uiAttach(60, 30, { ext_linegrid: true });
    await editor.turn({ "a.txt": AFTER });
    await eventually(() => editor.lua(SCREEN)).toEqual([
      "top",
      "one [1/4] <Space>ra approve | <Space>rr reject",
      "       <Space>rA all | <Space>rR reject all | <Space>rq quit",
      "        let 名前        = old(1);",
      "        let 名前        = new(1); [2/4]",
      "two",
      LONG.slice(0, 60).trimEnd(),
      LONG.slice(60),
      "three [3/4] <Space>ra approve | <Space>rr reject",
      "four [4/4] <Space>ra approve | <Space>rr reject",
      "tail",
    ]);
    const marks = await editor.marks("overlay");
    const chunks = marks.flatMap(([, , , { virt_lines = [] }]) => virt_lines.flat());
    expect(chunks.filter(([, group]) => group === "AgentReviewDeleteWord").map(([text]) => text)).toEqual([
      "old",
    ]);
    expect(
      marks
        .filter(([, , , { hl_group }]) => hl_group)
        .map(([, row, column, { hl_group, end_row, end_col }]) => [hl_group, row, column, end_row, end_col]),
    ).toEqual([
      ["AgentReviewAdd", 1, 0, 2, 0],
      ["AgentReviewAddWord", 1, 14, 1, 17],
    ]);

    await editor.nvim.uiTryResize(120, 30);
    await eventually(() => editor.lua(SCREEN)).toContain(LONG);
    await editor.press("<Space>rA");
    expect([await editor.marks("overlay"), await editor.marks("hints")]).toEqual([[], []]);
  });

  it("compares each line with the one that it became, and :AgentReview goes to the hunk", async () => {
    const repo = createRepo({ "a.txt": "top\ncheck(sum);\nlet sum = price;\nreturn sum - tax;\n" });
    const editor = await startEditor(bin, repo);
    await editor.run("edit a.txt");
    await editor.turn({ "a.txt": "top\nlet sum = cost;\nreturn sum + tax;\n" });
    const lines = await editor.lines();
    expect(
      (await editor.marks("overlay"))
        .filter(([, , , { hl_group }]) => hl_group === "AgentReviewAddWord")
        .map(([, row, column, { end_col }]) => lines[row].slice(column, end_col)),
    ).toEqual(["cost", "+"]);
    await editor.run("1", "AgentReview");
    expect(await editor.where()).toBe("a.txt:2");
  });

  it("has highlight groups that follow the background and yield to the person's", async () => {
    const editor = await review(bin, { before: 'vim.cmd("highlight AgentReviewDelete guibg=#123456")' });
    const of = (group, what) =>
      editor.lua(
        `local group, what = ...
      return vim.fn.synIDattr(vim.fn.synIDtrans(vim.fn.hlID(group)), what, "gui")`,
        `AgentReview${group}`,
        what,
      );
    await editor.turn({ "a.txt": AFTER });
    expect([await of("Key", "bold"), await of("Label", "italic"), await of("Add", "bg")]).toEqual([
      "1",
      "1",
      "#1b3524",
    ]);
    await editor.run("set background=light");
    expect([await of("Add", "bg"), await of("Delete", "bg")]).toEqual(["#cdeed3", "#123456"]);
    await editor.run("colorscheme blue");
    expect(await of("Key", "bold")).toBe("1");
  });

  it("is drawn by mini.diff, which gets its own source and settings back", async () => {
    const editor = await review(bin, { before: MINI_DIFF });
    const lent = () => editor.lua("return MiniDiff.get_buf_data(0)");
    await editor.lua("vim.b.minidiff_config = { delay = 5 } MiniDiff.enable(vim.fn.bufnr())");
    await editor.turn({ "a.txt": AFTER });
    expect(await lent()).toEqual({ source: "vetdiff", overlay: true, ref_text: BEFORE });
    expect([(await editor.marks("overlay")).length, (await editor.hints()).length]).toEqual([0, 4]);
    await editor.press("<leader>ra");
    expect((await lent()).ref_text).toBe(BEFORE.replace("top\n", ""));
    await editor.press("<leader>rq");
    expect(await lent()).toEqual({ source: "git", overlay: false });
    expect(await editor.lua("return vim.b.minidiff_config")).toEqual({ delay: 5 });

    await editor.lua('require("vetdiff").setup({ overlay = "builtin", hints = false })');
    await editor.run("AgentReview");
    expect([await lent(), await editor.hints()]).toEqual([{ source: "git", overlay: false }, []]);
    expect(await editor.marks("overlay")).not.toEqual([]);
  });
});
