import type { Command, Option } from "commander";
import { SCRIPTS } from "./completion-scripts.js";

type Candidate = [word: string, description?: string];

/** With no words, the shell's script. Otherwise what the last word may become, a line for each. */
export function completionFor(program: Command, shell: keyof typeof SCRIPTS, words: string[]): string {
  if (words.length === 0) return SCRIPTS[shell];
  // Bash splits `--format=json` into three words, and replaces only the last.
  const typed = words.slice(0, -1).filter((word) => shell !== "bash" || word !== "=");
  const last = words.at(-1) ?? "";
  const current = shell === "bash" && last === "=" ? "" : last;
  return candidatesFor(program, typed, current)
    .filter(([word]) => word.startsWith(current))
    .map(([word, description]) => (description ? `${word}\t${description}` : word))
    .join("\n");
}

function candidatesFor(program: Command, typed: string[], current: string): Candidate[] {
  if (typed.includes("--")) return [];
  const { command, operands, awaited } = follow(program, typed);
  const isFlag = current.startsWith("-");
  if (awaited && (awaited.required || !isFlag)) return choicesOf(awaited);
  if (isFlag) return flagsFor(command, current);
  const help = command.createHelp();
  if (command.commands.length > 0 && operands === 0)
    return help.visibleCommands(command).map((each) => [each.name(), help.subcommandDescription(each)]);
  return choicesOf(command.registeredArguments[operands]);
}

/** The command that the words have reached, how many arguments it has, and the option that waits for a value. */
function follow(program: Command, typed: string[]) {
  let command = program;
  let operands = 0;
  let awaited: Option | undefined;
  for (const word of typed) {
    const isFlag = /^-./.test(word);
    if (awaited && (awaited.required || !isFlag)) awaited = undefined;
    else if (isFlag) {
      const option = optionNamed(command, word);
      awaited = option?.required || option?.optional ? option : undefined;
    } else if (operands === 0) {
      const child = command.commands.find((each) => each.name() === word);
      if (child) command = child;
      else if (word !== "help") operands++;
    } else operands++;
  }
  return { command, operands, awaited };
}

function flagsFor(command: Command, current: string): Candidate[] {
  const [flag = "", value] = current.split("=");
  if (value !== undefined) return choicesOf(optionNamed(command, flag)).map(([word]) => [`${flag}=${word}`]);
  const flags = optionsOf(command).flatMap(({ short, long, description }) =>
    [short, long].flatMap((name) => (name ? [[name, description] as const] : [])),
  );
  return [...new Map(flags)];
}

function optionNamed(command: Command, flag: string): Option | undefined {
  return optionsOf(command).find(({ short, long }) => flag === short || flag === long);
}

/** Its own and those of the commands above it. The program alone is `review`, and takes its options. */
function optionsOf(command: Command): Option[] {
  const line = [
    command.parent ? command : (command.commands.find((each) => each.name() === "review") ?? command),
  ];
  for (let above = line[0]?.parent; above; above = above.parent) line.push(above);
  return line.flatMap((each) => each.createHelp().visibleOptions(each));
}

function choicesOf(target: { argChoices?: string[] } | undefined): Candidate[] {
  return (target?.argChoices ?? []).map((choice) => [choice]);
}
