import { isAbsolute, join } from "node:path";
import { faultAnswer, isAgentHook } from "./agent-guard.js";
import { EXIT, type Host } from "./host.js";
import type { Run } from "./options.js";

/** Runs one command line and returns its exit code. */
export async function main(args: readonly string[], host: Host): Promise<number> {
  try {
    return await (runPlainHook(args, host) ?? parseAndRun(args, host));
  } catch (cause) {
    const { errorOf, reportError } = await import("./report-error.js");
    if (!isAgentHook(args)) {
      reportError(cause, args, host);
      return EXIT.error;
    }
    const { message, hint } = errorOf(cause);
    const { stdout, stderr } = faultAnswer(`${message} ${hint}`);
    host.stdout.write(stdout);
    host.stderr.write(stderr);
    return EXIT.ok;
  }
}

/** These run at every prompt and every commit, and have no flags to parse. */
function runPlainHook(args: readonly string[], host: Host): Promise<number> | undefined {
  const [first, second, name = ""] = args;
  if (args.length !== 3 || first !== "hook" || second !== "run") return undefined;
  if (isAgentHook(args))
    return import("./commands/agent-hook.js").then(({ agentHookCommand }) =>
      agentHookCommand(host, name, {}),
    );
  if (name !== "pre-commit") return undefined;
  return import("./commands/gates.js").then(({ runHookCommand }) =>
    runHookCommand(host, name, [], { format: "text" }),
  );
}

async function parseAndRun(args: readonly string[], host: Host): Promise<number> {
  const [{ CommanderError }, { createProgram }] = await Promise.all([
    import("commander"),
    import("./program.js"),
  ]);
  let code: number = EXIT.error;
  const run: Run = async (command) => {
    const { C: folder = "." } = program.opts<{ C?: string }>();
    code = await command({ ...host, cwd: isAbsolute(folder) ? folder : join(host.cwd, folder) });
  };
  const program = createProgram(host, run, isPlainReview(args));
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
    throw error;
  }
}

/** Whether the words can name no other command and ask for no list of them. Declaring all of them takes a while. */
function isPlainReview(args: readonly string[]): boolean {
  const isFlag = (word = "") => /^(?:-C|--(?!help$)[a-z][a-z-]*)$/.test(word);
  return args.every(
    (word, at) => isFlag(word) || word === "review" || (!word.startsWith("-") && isFlag(args[at - 1])),
  );
}
