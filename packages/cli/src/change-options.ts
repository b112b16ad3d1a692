import { type Command, Option } from "commander";

const CHANGES = {
  "--staged": "the index against HEAD (default)",
  "--unstaged": "edits that are not staged",
  "--all": "everything uncommitted, with untracked files",
  "--turn": "the pending hunks of an agent's turn",
  "--base <ref>": "what this branch has committed since it left <ref>",
  "--diff <file>": "a patch file, or - for standard input",
  "--resume <id>": "a saved review, opened in the terminal interface",
};

/** The flags that say what to review, of which only one may be given. */
export function addChangeOptions(command: Command, more: Record<string, string> = {}): Command {
  command.optionsGroup("What to review:");
  const options = Object.entries({ ...CHANGES, ...more }).map(([flags, text]) => new Option(flags, text));
  for (const option of options) {
    const others = options.filter((other) => other !== option).map((other) => other.attributeName());
    command.addOption(option.conflicts(option.long === "--resume" ? [...others, "preview"] : others));
  }
  return command;
}
