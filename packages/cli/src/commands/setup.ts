import { invalidArgument, makeVisible } from "@vetdiff/core";
import { getUserContext, init, setUserContext } from "@vetdiff/sdk";
import type { Host } from "../host.js";
import type { FormatFlag } from "../options.js";
import { printResult } from "../output.js";

const HEADINGS = { created: "Created", reinitialized: "Reset", exists: "Already set up:" };

export async function initCommand(host: Host, flags: FormatFlag & { force?: boolean }): Promise<number> {
  const result = await init({ ...host, force: flags.force });
  const lists = {
    wrote: result.written,
    "backed up": result.backups,
    kept: result.kept,
    "git ignores": result.ignored,
  };
  const lines = [
    `${HEADINGS[result.status]} ${result.dir}`,
    ...Object.entries(lists).flatMap(([label, paths]) =>
      paths.length > 0 ? [`  ${label.padEnd(12)}${paths.join(", ")}`] : [],
    ),
    result.status === "exists"
      ? "`vetdiff init --force` resets the prompt and the config, and backs up your edits."
      : "To add a model, copy .ai-review/.env.example to .ai-review/.env and fill it in. `vetdiff doctor` tests it.",
  ];
  const { agent } = result;
  if (agent)
    lines.push(`${agent} is installed. To review with it, and no key: export AI_REVIEW_AGENT=${agent}`);
  return printResult(host, flags, result, () => makeVisible(lines.join("\n")));
}

export async function contextCommand(
  host: Host,
  words: string[],
  flags: FormatFlag & { show?: boolean; clear?: boolean },
): Promise<number> {
  const text = words.join(" ").trim();
  if (words.length > 0 && (text === "" || flags.show || flags.clear)) {
    const message = text === "" ? "The context is empty." : "A new context cannot go with --show or --clear.";
    throw invalidArgument(message, "Give one of: some text, --show, --clear.");
  }
  if (text || flags.clear) await setUserContext(text || null, host);
  const context = await getUserContext(host);
  const done = text ? "The context is set." : flags.clear ? "The context is cleared." : undefined;
  const shown = done ?? context ?? 'No context is set. Set one with `vetdiff context "..."`.';
  return printResult(host, flags, { context }, () => makeVisible(shown));
}
