import { isAbsolute, join } from "node:path";
import { CommanderError } from "commander";
import { faultAnswer, isAgentHook } from "./agent-guard.js";
import { EXIT, type Host } from "./host.js";
import { createProgram } from "./program.js";

/** Runs one command line and returns its exit code. */
export async function main(args: readonly string[], host: Host): Promise<number> {
  let code: number = EXIT.error;
  const program = createProgram(host, async (command) => {
    const { C: folder = "." } = program.opts<{ C?: string }>();
    code = await command({ ...host, cwd: isAbsolute(folder) ? folder : join(host.cwd, folder) });
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (cause) {
    // Commander also throws after --help and --version.
    if (cause instanceof CommanderError && cause.exitCode === 0) return EXIT.ok;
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
