import type { Command } from "commander";
import { addChangeOptions } from "./change-options.js";
import { addReviewOptions, formatOption, type Run } from "./options.js";
import { addServerCommands } from "./server-commands.js";

export function addInterfaceCommands(program: Command, run: Run): void {
  const ui = program.command("ui").description("review a change, and triage its issues in the terminal");
  addReviewOptions(addChangeOptions(ui)).action((flags) =>
    run(async (host) => (await import("./commands/ui.js")).uiCommand(host, flags)),
  );
  addServerCommands(program, run);
  const nvim = program.command("nvim").description("install or remove the Neovim plugin");
  for (const [name, description] of [
    ["install", "copy the plugin to where Neovim loads it, or upgrade that copy"],
    ["uninstall", "remove that copy"],
  ] as const) {
    nvim
      .command(name)
      .description(description)
      .option("--dir <folder>", "the plugin's own folder (default: a package in Neovim's data folder)")
      .addOption(formatOption())
      .action((flags) =>
        run(async (host) => (await import("./commands/nvim.js")).nvimCommand(host, name, flags)),
      );
  }
}
