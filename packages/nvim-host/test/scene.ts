import { createRepo, type Files } from "@vetdiff/testkit";
import { startEditor } from "./editor.js";

export const BEFORE = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\n";

/** `BEFORE` with these words in capitals. */
export function shouted(...words: string[]): string {
  return words.reduce((text, word) => text.replace(word, word.toUpperCase()), BEFORE);
}

/** Three hunks, on lines 2, 5 and 8. */
export const AFTER = shouted("two", "five", "eight");

/** An editor on a.txt, in a repository that also has b.txt. The checks are off, since they only cost time. */
export async function openScene(bin: string, files: Files = {}, options = {}, before = "") {
  const repo = createRepo({ "a.txt": BEFORE, "b.txt": "b\n", ...files });
  const start = async () => {
    const editor = await startEditor(bin, repo, { options: { checks: false, ...options }, before });
    await editor.run("edit a.txt");
    return editor;
  };
  const editor = await start();
  return {
    repo,
    editor,
    start,
    project: { cwd: repo.dir, env: repo.env },
    text: async () => `${(await editor.lines()).join("\n")}\n`,
    status: () => repo.git("status", "--short"),
    /** Types keys that end Neovim, in one go, and waits for its exit. */
    async pressToQuit(keys: string) {
      editor.nvim.notify("nvim_exec_lua", [
        `vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(..., true, true, true), "mtx", false)`,
        [keys],
      ]);
      await editor.quit("");
    },
    /** Has the agent write a.txt and then types, so that no news of the write comes between. */
    async writeThenPress(content: string, keys: string) {
      await editor.lua(
        `local content, keys = ...
        local file = io.open("a.txt", "wb")
        file:write(content)
        file:close()
        vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, true, true), "mtx", false)`,
        content,
        keys,
      );
      await editor.settle();
    },
  };
}
