import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { endTurn, takeSnapshot, turnStatus } from "@vetdiff/hunk-review";
import { changes, reject, snapshot, withTurn } from "@vetdiff/sdk";
import { createRepo, Repo, scratchDir } from "@vetdiff/testkit";
import { expect, it } from "vitest";
import { eventually, onEachNeovim, startEditor } from "./editor.js";
import { AFTER, BEFORE, openScene, shouted } from "./scene.js";

onEachNeovim("where a turn comes from", (bin) => {
  it("is inert outside a repository, and refuses bad options", async () => {
    const editor = await startEditor(bin, new Repo(scratchDir(), createRepo().env));
    await editor.run("doautocmd FocusLost", "doautocmd FocusGained", "AgentReview");
    expect(await editor.lua(`return #vim.api.nvim_get_autocmds({ group = "vetdiff" })`)).toBe(0);
    expect(await editor.lua(`return vim.fn.maparg("<leader>rn")`)).toBe("");
    await eventually(editor.said).toBe("This folder is not in a git repository.");
    const refusal = (options) =>
      editor.lua(`return select(2, pcall(require("vetdiff").setup, ...))`, options);
    expect(await refusal({ stage: "yes" })).toBe(
      'vetdiff: the option stage must be one of "all", false, true.',
    );
    expect(await refusal({ stag: true })).toContain('name "stag" must be one of checks,');
    expect(await refusal({ keys: { accept: 1 } })).toContain("keys.accept must be a key or false");
    expect(await refusal("all")).toContain("takes a table");
  });

  it("says once that Node is missing, and still saves", async () => {
    const { editor, repo } = await openScene(bin, {}, { node: "/nowhere/node" });
    await editor.turn({ "b.txt": "B\n" });
    await editor.press("x:w<CR>");
    expect(await editor.said()).toBe("vetdiff cannot find Node.js. See :checkhealth vetdiff.");
    expect(repo.read("a.txt")).toBe(BEFORE.slice(1));
  });

  it("compares with HEAD when there is no snapshot, and asks before a reject", async () => {
    const { editor, repo } = await openScene(bin);
    repo.write({ "a.txt": AFTER });
    await editor.press("<leader>rn");
    await editor.press("<leader>rr");
    expect([repo.read("a.txt"), await editor.count()]).toEqual([AFTER, 3]);
    await editor.lua("_G.answer = 1");
    await editor.press("<leader>rr<leader>rr<leader>ra");
    expect(await editor.lua("return _G.asked")).toEqual(
      Array(2).fill(expect.stringContaining("no snapshot")),
    );
    expect(repo.git("show", ":a.txt")).toBe(shouted("eight").trimEnd());
  });

  it("ignores an idle switch and ignored files, and takes turns by command and by terminal", async () => {
    const { editor, repo } = await openScene(bin, { ".gitignore": "*.log\n" });
    repo.write({ "b.txt": "mine\n", "mine.txt": "mine\n" });
    await editor.turn({ "x.log": "x\n" });
    expect([await editor.count(), await editor.said()]).toEqual([0, ""]);
    await editor.run("AgentReview snapshot");
    repo.write({ "a.txt": shouted("two") });
    await editor.run("AgentReview");
    expect(await editor.quickfix()).toEqual(["a.txt|2| [~] 1 line(s)"]);
    await editor.press("<leader>ra");
    await editor.run("split | terminal cat");
    repo.write({ "a.txt": shouted("two", "five") });
    await editor.run("wincmd p");
    expect(await editor.quickfix()).toEqual(["a.txt|5| [~] 1 line(s)"]);
  });

  it("follows the snapshots and rejects of the SDK and of a hook", async () => {
    const { editor, repo, project, text } = await openScene(bin);
    await snapshot(project);
    await editor.run("AgentReview feedback");
    // Neovim has shown nothing, so the turn is not its to end.
    expect((await withTurn(project, turnStatus)).turn?.ended).toBe(false);
    repo.write({ "a.txt": AFTER });
    const { files } = await changes(project);
    await eventually(editor.count).toBe(3);
    await reject({ ...project, targets: [files[0].hunks[0].id] });
    await eventually(text).toBe(shouted("five", "eight"));
    await editor.run("AgentReview quit");
    await reject({ ...project, all: true });
    await eventually(text).toBe(BEFORE);

    await withTurn(project, (ports) => takeSnapshot(ports, { by: { agent: "robot" } }));
    await editor.press("Gomine<Esc>:w<CR>");
    repo.write({ "a.txt": `${shouted("two")}mine\n` });
    await withTurn(project, endTurn);
    repo.write({ "b.txt": "mine, after the hook\n" });
    await eventually(editor.quickfix).toEqual(["a.txt|2| [~] 1 line(s)"]);
  });

  it("begins no review after a checkout, and asks before a reject", async () => {
    const { editor, repo } = await openScene(bin);
    repo.git("checkout", "-qb", "other");
    repo.commit({ "a.txt": AFTER });
    repo.git("checkout", "-q", "main");
    await editor.run("doautocmd FocusLost");
    repo.git("checkout", "-q", "other");
    await editor.run("doautocmd FocusGained");
    expect(await editor.count()).toBe(0);
    await editor.turn({ "b.txt": "B\n" });
    expect((await editor.said()).match(/HEAD has moved/g)).toHaveLength(2);
    await editor.run("AgentReview");
    await editor.run("AgentReview! reject-all");
    expect(await editor.lua("return _G.asked")).toEqual([expect.stringContaining("HEAD has moved")]);
    expect(repo.read("a.txt")).toBe(AFTER);
    await editor.run("AgentReview! snapshot");
    expect(await editor.count()).toBe(0);
  });

  it("works in a subfolder of a linked worktree behind a symlink, and follows :cd", async () => {
    const main = createRepo({ "sub/a.txt": BEFORE });
    const repo = new Repo(join(scratchDir(), "linked"), main.env);
    main.git("worktree", "add", "-q", repo.dir);
    const link = join(scratchDir(), "link");
    symlinkSync(repo.dir, link);
    const editor = await startEditor(bin, repo, { cwd: join(link, "sub"), options: { checks: false } });
    await editor.run(`edit ${link}/sub/a.txt`);
    await editor.turn({ "sub/a.txt": AFTER });
    await editor.press("<leader>ra<leader>rR");
    expect([repo.read("sub/a.txt"), repo.git("status", "-s")]).toEqual([shouted("two"), "M  sub/a.txt"]);
    await editor.press(`x:w | cd ${main.dir}<CR>`);
    await eventually(() => editor.lua(`return require("vetdiff.repo").root`)).toBe(main.dir);
  });
});
