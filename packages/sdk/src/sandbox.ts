import { existsSync } from "node:fs";

/** Whether this is an agent's sandbox, which is marked by the file `/.agent-sandbox`. */
export function inSandbox(): boolean {
  return existsSync("/.agent-sandbox");
}
