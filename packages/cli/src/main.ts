import { isAbsolute, join } from "node:path";
import { CommanderError } from "commander";
import { faultAnswer, isAgentHook } from "./agent-guard.js";
import { EXIT, type Host } from "./host.js";
import type { Run } from "./options.js";
import { createProgram } from "./program.js";

/** Runs one command line and returns its exit code. */
export async function main(args: readonly string[], host: Host): Promise<number> {
  try {
    return await parseAndRun(args, host);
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

async function parseAndRun(args: readonly string[], host: Host): Promise<number> {
  let code: number = EXIT.error;
  const run: Run = async (command) => {
    const { C: folder = "." } = program.opts<{ C?: string }>();
    code = await command({ ...host, cwd: isAbsolute(folder) ? folder : join(host.cwd, folder) });
  };
  const program = createProgram(host, run);
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
    throw error;
  }
}
