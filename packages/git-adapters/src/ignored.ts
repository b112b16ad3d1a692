import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { git, inputOf, recordsOf, tryGit } from "./runner.js";
import type { Workspace } from "./workspace.js";

/** Files that only keep an otherwise ignored folder in git. */
const PLACEHOLDER = /(?:^|\/)\.(?:gitignore|gitkeep|keep)$/;

/**
 * The rule that hides a file, or everything in a folder, as `.gitignore:3:build/`. Null when git sees something
 * there. A folder can be hidden without matching a rule itself: by `work/*`, or by its own `.gitignore` with `*`.
 */
export async function ignoreRuleFor({ context, location }: Workspace, given: string): Promise<string | null> {
  const path = posix.normalize(given).replace(/\/$/, "");
  if (!location.root || /^(?:\.\.?(?:\/|$)|\/)|^$|\0/.test(path)) return null;
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", `:(literal)${path}`];
  const seen = recordsOf(await git(context, list, { env: { GIT_INDEX_FILE: location.indexFile } }));
  if (seen.some((file) => file === path || !PLACEHOLDER.test(file))) return null;

  const names = await readdir(join(location.root, path)).catch(() => []);
  const inside = names.filter((name) => !PLACEHOLDER.test(name)).map((name) => `${path}/${name}`);
  // The `./` keeps a name that starts with a colon from being read as pathspec magic.
  const input = inputOf([path, ...inside].map((each) => `./${each}`));
  const { stdout } = await tryGit(context, ["check-ignore", "--no-index", "--verbose", "-z", "--stdin"], {
    input,
  });
  const records = recordsOf(stdout);
  for (let at = 0; at < records.length; at += 4) {
    const [file = "", line, pattern] = records.slice(at, at + 3);
    if (!pattern?.startsWith("!")) return `${file.replace(`${location.root}/`, "")}:${line}:${pattern}`;
  }
  return null;
}
