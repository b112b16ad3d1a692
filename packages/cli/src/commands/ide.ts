import { makeVisible } from "@vetdiff/core";
import {
  actInIde,
  type CommandOptions,
  type JournalledAction,
  readRedactedTerminal,
  reviewInIde,
  type TerminalState,
} from "@vetdiff/ide-driver";
import { formatJson } from "@vetdiff/reporters";
import { redactPaths } from "@vetdiff/sdk";
import { EXIT, exitCodeOf, type Host, print } from "../host.js";
import type { FormatFlag } from "../options.js";
import { printReview } from "../output.js";
import { showProgress } from "../progress.js";
import { type HowFlags, reviewOptionsOf } from "../review-flags.js";

interface IdeFlags
  extends FormatFlag,
    Pick<CommandOptions, "cdp" | "allowRemote" | "window" | "ide" | "selectors"> {
  /** In seconds. */
  timeout?: number;
}

export async function applyCommand(
  host: Host,
  pattern: string | undefined,
  flags: IdeFlags & HowFlags & { review?: boolean },
): Promise<number> {
  const options = { ...optionsOf(host, flags), pattern };
  if (!flags.review) {
    await printAction(host, flags, { outcome: "kept", ...(await actInIde("apply", options)) });
    return EXIT.ok;
  }
  const { onEvent, clear } = showProgress(host);
  const result = await reviewInIde(options, { ...reviewOptionsOf(host, flags), onEvent }).finally(clear);
  if (flags.format === "text") printReview(host, result.review, flags);
  await printAction(host, flags, result);
  return exitCodeOf(result.review);
}

export async function undoCommand(host: Host, flags: IdeFlags): Promise<number> {
  await printAction(host, flags, { outcome: "undone", ...(await actInIde("undo", optionsOf(host, flags))) });
  return EXIT.ok;
}

export async function terminalCommand(host: Host, flags: IdeFlags & { wait?: number }): Promise<number> {
  const wait = flags.wait && flags.wait * 1000;
  const state = await readRedactedTerminal({ ...optionsOf(host, flags), wait });
  const { lastOutput, exitCode = null, command = null, running, truncated, source } = state;
  if (flags.format === "json") {
    const result = { command, last_output: lastOutput, exit_code: exitCode, running, truncated, source };
    print(host.stdout, formatJson(result));
  } else {
    if (lastOutput) print(host.stdout, makeVisible(lastOutput));
    if (source === "screen") print(host.stderr, "Only the rows in view could be read.");
    else if (truncated)
      print(host.stderr, "The output's start is cut off. terminal.integrated.scrollback keeps more.");
    print(host.stderr, makeVisible(describeEnd(state)));
  }
  return exitCode === null ? EXIT.error : exitCode === 0 ? EXIT.ok : EXIT.failed;
}

function optionsOf({ cwd, env, signal }: Host, flags: IdeFlags): CommandOptions {
  const { cdp, allowRemote, window, ide, selectors, timeout } = flags;
  return { cwd, env, signal, cdp, allowRemote, window, ide, selectors, timeout: timeout && timeout * 1000 };
}

async function printAction(
  host: Host,
  { format }: FormatFlag,
  action: JournalledAction & { outcome: "kept" | "undone" | "undecided" },
): Promise<void> {
  if (format === "json") return print(host.stdout, formatJson(action));
  const { outcome, pressed, files, changed, journalled, notices } = await redactPaths(action);
  const edits = files.length > 0 ? `the edits to ${files.join(", ")}` : "the agent's edits";
  const lines = [
    outcome === "undecided"
      ? `The review is incomplete, so ${edits} were neither kept nor undone. They are still on disk.\nMend the cause above and run this again, or decide in the IDE.`
      : `${outcome === "kept" ? "Kept" : "Undid"} ${edits}, by pressing ${[...new Set(pressed)].join(" and ")}.`,
    changed.length > 0 && `Changed on disk: ${changed.join(", ")}.`,
    journalled &&
      (changed.length > 0 ? "`vetdiff undo` takes that back." : "`vetdiff undo` makes them pending again."),
  ];
  print(host.stdout, makeVisible(lines.filter(Boolean).join("\n")));
  for (const notice of notices) print(host.stderr, makeVisible(notice));
}

function describeEnd({ command, exitCode, running, source }: TerminalState): string {
  const name = command ? `\`${command}\`` : "The last command";
  if (running) return `${name} is still running, so its exit code is unknown. --wait waits for it.`;
  if (exitCode !== undefined)
    return `${name} ${exitCode === 0 ? "succeeded" : `failed with exit code ${exitCode}`}.`;
  const what = source === "buffer" ? " This is the whole terminal." : "";
  return `The exit code is unknown: the IDE's shell integration has recorded none.${what}`;
}
