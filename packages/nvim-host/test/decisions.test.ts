import { readFileSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { eventually, onEachNeovim } from "./editor.js";
import { AFTER, BEFORE, openScene, shouted } from "./scene.js";

onEachNeovim("decisions", (bin) => {
  it("cuts a hunk at a visual range, gives feedback, and undoes after the end", async () => {
    const { editor, repo, text, status } = await openScene(bin);
    await editor.turn({ "a.txt": shouted("two", "three", "four", "five") });
    await editor.press("3GV<leader>rr4GV<leader>ra");
    expect(await editor.quickfix()).toEqual(["a.txt|2| [~] 1 line(s)", "a.txt|5| [~] 1 line(s)"]);
    await editor.run("5AgentReview reject too loud", "AgentReview feedback");
    expect(await editor.lua(`return vim.fn.getreg('"')`)).toMatch(/a\.txt[\s\S]*too loud/);
    await editor.press("<leader>ra");
    expect([await text(), status()]).toEqual([shouted("two", "four"), "M  a.txt"]);
    await editor.run("AgentReview undo");
    expect(await editor.quickfix()).toEqual(["a.txt|2| [~] 1 line(s)"]);
    await editor.press("<leader>rr");
    expect([repo.read("a.txt"), status()]).toEqual([shouted("four"), "M  a.txt"]);
  });

  it("decides the edited hunk although a formatter moves it", async () => {
    const { editor } = await openScene(bin);
    await editor.turn({ "a.txt": AFTER });
    await editor.run(`autocmd BufWritePre * ++once call append(0, ["x", "y", "z"])`);
    await editor.press("5GA!<Esc><leader>ra");
    expect(await editor.quickfix()).toEqual(["a.txt|5| [~] 1 line(s)", "a.txt|11| [~] 1 line(s)"]);
  });

  it("undoes a fix", async () => {
    const test = 'it.only("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
    const { editor, repo, text } = await openScene(bin, {}, { checks: true });
    await editor.turn({ "a.test.js": test });
    await editor.run("edit a.test.js");
    await eventually(() => editor.lua("return #vim.diagnostic.get(0)")).toBe(1);
    await editor.press("<leader>rf");
    expect(await text()).toBe(test.replace(".only", ""));
    await editor.press("<leader>ru");
    expect([await text(), repo.read("a.test.js")]).toEqual([test, test]);
  });

  it("decides new and deleted files from the list, open or not", async () => {
    const { editor, repo, status } = await openScene(bin, { "c.txt": "c\n", "d.txt": "d\n" });
    await editor.run("edit c.txt");
    const added = { "n1.txt": "1\n", "n2.txt": "2\n", "n3.txt": "3\n" };
    await editor.turn({ "a.txt": null, "b.txt": null, "c.txt": null, "d.txt": null, ...added });
    await editor.run("edit n1.txt", "copen");
    await editor.press("gg<leader>rr<leader>rr<leader>ra<leader>ra<leader>rr<leader>rr<leader>ra");
    expect([repo.read("a.txt"), status()]).toEqual([BEFORE, "D  c.txt\nD  d.txt\nA  n3.txt"]);
    expect(await editor.lua(`return vim.fn.bufloaded("n1.txt")`)).toBe(0);
    await editor.run("wall", "checktime");
    expect(status()).toBe("D  c.txt\nD  d.txt\nA  n3.txt");
  });

  it("gives back every byte, in files of any name", async () => {
    const { editor, repo, status } = await openScene(bin);
    const bytes = (text: string) => Buffer.from(text, "latin1");
    const at = (name: string) => bytes(repo.path(name));
    const cases = [
      ["crlf", "a\r\nb\r\n", "a\r\nB\r\n"],
      ["to-crlf", "a\nb\n", "a\r\nb\r\n"],
      ["from-crlf", "a\r\nb\r\n", "a\nb\n"],
      ["mixed", "a\r\nb\nc\r\n", "A\nb\nc\r\n"],
      ["latin", "caf\xe9\nb\n", "cafe\nb\n"],
      ["bom", "\xef\xbb\xbfa\nb\n", "A\nb\n"],
      ["open-end", "a\nb", "a\nB\n"],
      ["empty", "", "a\n"],
      ["emptied", "a\n", ""],
      ["-a b%41#$HOME[*]|\n.txt", "a\n", "A\n"],
      ["caf\xe9 \xc3\xa9", "a\n", "A\n"],
    ];
    for (const [name, before] of cases) writeFileSync(at(name), bytes(before));
    repo.commit();
    await editor.run("doautocmd FocusLost");
    for (const [name, , after] of cases) writeFileSync(at(name), bytes(after));
    await editor.run("doautocmd FocusGained");
    await editor.press(`:cfirst<CR>:cnext<CR>${"<leader>rR".repeat(cases.length)}`);
    const contents = () => cases.map(([name]) => readFileSync(at(name), "latin1"));
    expect([await editor.count(), status()]).toEqual([0, ""]);
    // The buffers must hold those bytes too, or the next save would change them.
    await editor.run("bufdo setlocal nofixeol | write");
    expect(contents()).toEqual(cases.map(([, before]) => before));
  });

  it("keeps the encoding and the missing newline of a hunk that the person edits", async () => {
    const bytes = (text: string) => Buffer.from(text, "latin1");
    const { editor, repo, text } = await openScene(bin, { "a.txt": bytes("\xe4\r\nb\r\nc\r\nd\r\ne") });
    await editor.run("edit ++enc=cp1251");
    await editor.turn({ "a.txt": bytes("\xe4\r\nB\r\nc\r\nD\r\ne") });
    await editor.press("A!<Esc>4G<leader>rr");
    expect(await text()).toBe("д\nB!\nc\nd\ne\n");
    await editor.press("<leader>ra");
    expect(readFileSync(repo.path("a.txt"), "latin1")).toBe("\xe4\r\nB!\r\nc\r\nd\r\ne");
  });

  it("stages as the option says, and never what is undecided or partly staged", async () => {
    const { editor, repo, status } = await openScene(bin, { "c.txt": "c\n" });
    const setStage = (stage) => editor.lua(`require("vetdiff").setup(...)`, { stage, checks: false });
    repo.stage({ "c.txt": "staged\n" }).write({ "c.txt": "staged\nnot staged\n", "mine.txt": "mine\n" });
    await setStage("all");
    await editor.turn({ "a.txt": AFTER, "b.txt": "B\n" });
    await editor.press("<leader>ra:e b.txt<CR><leader>ra<leader>rq");
    expect(status()).toBe(" M a.txt\nM  b.txt\nMM c.txt\n?? mine.txt");
    await setStage(false);
    await editor.run("AgentReview");
    await editor.run("AgentReview! accept-all");
    expect(status()).toBe(" M a.txt\nM  b.txt\nMM c.txt\n?? mine.txt");
    await setStage(true);
    await editor.turn({ "c.txt": "staged\nnot staged\nagent\n" });
    await editor.run("AgentReview! accept-all");
    expect(repo.git("show", ":c.txt")).not.toContain("not staged");
    await setStage("all");
    await editor.turn({ "b.txt": "BB\n" });
    await editor.run("AgentReview! accept-all");
    expect(status()).toBe("M  a.txt\nM  b.txt\nM  c.txt\nA  mine.txt");
  });
});
