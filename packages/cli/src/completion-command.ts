import { Argument, type Command } from "commander";
import { EXIT, print } from "./host.js";
import type { Run } from "./options.js";

export function addCompletionCommand(program: Command, run: Run): void {
  program
    .command("completion")
    .description("print the script with which a shell completes commands and flags")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"]))
    .argument("[words...]", "for that script: after --, the words to complete")
    .action((shell, words) =>
      run(async ({ stdout }) => {
        const { completionFor } = await import("./completion.js");
        const text = completionFor(program, shell, words);
        if (text) print(stdout, text);
        return EXIT.ok;
      }),
    );
}
