import { isAbsolute, join } from "node:path";
import { CommanderError } from "commander";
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
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
    const { reportError } = await import("./report-error.js");
    reportError(error, args, host);
    return EXIT.error;
  }
}
