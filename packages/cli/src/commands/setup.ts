import { makeVisible, VetdiffError } from "@vetdiff/core";
import { formatJson } from "@vetdiff/reporters";
import { getUserContext, init, setUserContext } from "@vetdiff/sdk";
import { EXIT, type Host, print } from "../host.js";
import type { FormatFlag } from "../options.js";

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
    ...(result.agent
      ? [
          `${result.agent} is installed. To review with it, and no key: export AI_REVIEW_AGENT=${result.agent}`,
        ]
      : []),
  ];
  print(host.stdout, flags.format === "json" ? formatJson(result) : makeVisible(lines.join("\n")));
  return EXIT.ok;
}

export async function contextCommand(
  host: Host,
  words: string[],
  flags: FormatFlag & { show?: boolean; clear?: boolean },
): Promise<number> {
  const text = words.join(" ").trim();
  if (words.length > 0 && (text === "" || flags.show || flags.clear)) {
    const message = text === "" ? "The context is empty." : "A new context cannot go with --show or --clear.";
    throw new VetdiffError("INVALID_ARGUMENT", message, { hint: "Give one of: some text, --show, --clear." });
  }
  if (text || flags.clear) await setUserContext(text || null, host);
  const context = await getUserContext(host);
  const done = text ? "The context is set." : flags.clear ? "The context is cleared." : undefined;
  const shown = done ?? context ?? 'No context is set. Set one with `vetdiff context "..."`.';
  print(host.stdout, flags.format === "json" ? formatJson({ context }) : makeVisible(shown));
  return EXIT.ok;
}
