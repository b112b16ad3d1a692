import { serveMcp } from "@vetdiff/server";
import { EXIT, type Host } from "../host.js";

const STOP_MS = 5000;

export async function mcpCommand(host: Host): Promise<number> {
  const { cwd, env, signal, stdout: output } = host;
  host.expectSignal(STOP_MS);
  const input = host.stdin();
  if (input.isTTY)
    host.stderr.write("This command is for an agent to start. It is waiting for MCP messages.\n");
  // An open pipe would keep the process alive after a signal or an error.
  await serveMcp({ cwd, env, signal, input, output }).finally(() => input.destroy());
  return EXIT.ok;
}
