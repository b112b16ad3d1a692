import { inspect } from "node:util";
import { makeVisible, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { formatError, formatJson } from "@vetdiff/reporters";
import { CommanderError } from "commander";
import { type Host, print, styleOf } from "./host.js";

/** One message with a hint, in the format that was asked for. */
export function reportError(cause: unknown, args: readonly string[], host: Host): void {
  const error = errorOf(cause);
  // The arguments are read here because the error may be that they did not parse.
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const json = own.some(
    (arg, index) => arg === "--format=json" || (arg === "--format" && own[index + 1] === "json"),
  );
  if (json) print(host.stdout, formatJson({ error: error.toJSON() }));
  else print(host.stderr, formatError(error.toJSON(), styleOf(host.stderr, host.env)));
  if (host.env.AI_REVIEW_DEBUG) print(host.stderr, makeVisible(inspect(cause)));
}

export function errorOf(cause: unknown): VetdiffError {
  return cause instanceof CommanderError ? usageError(cause) : toVetdiffError(cause);
}

function usageError(cause: CommanderError): VetdiffError {
  const [problem = "", suggestion] = cause.message.replace(/^error: /, "").split("\n");
  const message =
    cause.code === "commander.help"
      ? "A command is missing"
      : problem.replace(/^./, (first) => first.toUpperCase());
  const hint =
    suggestion?.replace(/^\(|\)$/g, "") ??
    "`vetdiff --help` lists the commands, and `vetdiff <command> --help` their options.";
  return new VetdiffError("INVALID_ARGUMENT", message.replace(/[^.?]$/, "$&."), { hint, cause });
}
