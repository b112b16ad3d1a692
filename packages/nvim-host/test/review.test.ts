import { createRepo } from "@vetdiff/testkit";
import { expect, it } from "vitest";
import { eventually, onEachNeovim, startEditor } from "./editor.js";

const BEFORE = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n";
const AFTER = "one\nTWO\nthree\nfour\nadded\nfive\nseven\n";

onEachNeovim("a review", (bin) => {
  it("walks a turn from the first hunk to staging", async () => {
    const repo = createRepo({ "a.txt": BEFORE, "b.txt": "b\n", "gone.txt": "gone\n" });
    const editor = await startEditor(bin, repo);
    await editor.run("edit a.txt");
    await editor.turn({ "a.txt": AFTER, "b.txt": "B\n", "gone.txt": null, "new.txt": "new\n" });
    expect(await editor.quickfix()).toEqual([
      "a.txt|2| [~] 1 line(s)",
      "a.txt|5| [+] 1 line(s)",
      "a.txt|7| [-] 1 line(s)",
      "b.txt|1| [~] 1 line(s)",
      "gone.txt|1| [deleted]",
      "new.txt|1| [new file]",
    ]);
    expect((await editor.hints()).slice(0, 2)).toEqual([
      "2: [1/3] <leader>ra approve | <leader>rr reject | <leader>rA all | <leader>rR reject all | <leader>rq quit",
      "5: [2/3] <leader>ra approve | <leader>rr reject | <leader>rq quit",
    ]);
    const stops = [];
    for (const key of ["ra", "rr", "rr", "ra", "rr", "rr"]) {
      stops.push(await editor.where());
      await editor.press(`<leader>${key}`);
    }
    expect(stops).toEqual(["a.txt:2", "a.txt:5", "a.txt:6", "b.txt:1", "gone.txt:1", "new.txt:1"]);
    expect(repo.read("a.txt")).toBe(BEFORE.replace("two", "TWO"));
    expect(repo.git("status", "--short")).toBe("M  a.txt\nM  b.txt");
    expect(await editor.lua("return vim.fn.getqflist({ winid = 0 }).winid")).toBe(0);
    expect(await editor.said()).toBe("6 hunks in 4 files to review.\nReview done. Staged 2 files.");
  });

  it("keeps unsaved edits and the agent's write, and merges them on a save", async () => {
    const repo = createRepo({ "a.txt": BEFORE });
    const editor = await startEditor(bin, repo);
    await editor.run("edit a.txt", "normal! ggOmine");
    await editor.turn({ "a.txt": AFTER });
    expect(await editor.lines()).toEqual(`mine\n${BEFORE}`.split("\n").slice(0, -1));
    expect(repo.read("a.txt")).toBe(AFTER);
    await editor.run("write");
    expect(repo.read("a.txt")).toBe(`mine\n${AFTER}`);
    expect(await editor.count()).toBe(3);
    await editor.press("<leader>rR");
    expect(repo.read("a.txt")).toBe(`mine\n${BEFORE}`);
  });

  it("accepts a hunk as the person has edited it, and undoes a decision", async () => {
    const repo = createRepo({ "a.txt": BEFORE });
    const editor = await startEditor(bin, repo);
    await editor.run("edit a.txt");
    await editor.turn({ "a.txt": AFTER });
    await editor.press("A!<Esc><leader>ra");
    await editor.press("<leader>rr");
    expect(repo.read("a.txt")).toBe("one\nTWO!\nthree\nfour\nfive\nseven\n");
    await editor.press("<leader>ru");
    expect([await editor.where(), await editor.count()]).toEqual(["a.txt:5", 2]);
    expect(await editor.lines()).toContain("added");
  });

  it("shows an issue of the checks on its hunk, and applies its fix", async () => {
    const test = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
    const repo = createRepo({ "a.test.js": test });
    const editor = await startEditor(bin, repo);
    await editor.run("edit a.test.js");
    await editor.turn({ "a.test.js": test.replace("it(", "it.only(") });
    await eventually(() =>
      editor.lua("return vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0))"),
    ).toEqual(["focused-test"]);
    await editor.press("<leader>rf");
    expect([repo.read("a.test.js"), (await editor.lines())[0]]).toEqual([test, 'it("adds", () => {']);
  });
});
