import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
// Without these it calls its maker's servers at every start.
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Options for Playwright's `launch`: the program that `CHROMIUM` names, or one on the PATH. Null with neither. */
export function findChromium(): { executablePath: string; args: string[] } | null {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM || onPath;
  return executablePath ? { executablePath, args: [...QUIET] } : null;
}
