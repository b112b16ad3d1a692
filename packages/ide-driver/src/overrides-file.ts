import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { decodeDocument, systemCode, VetdiffError } from "@vetdiff/core";
import type { Project } from "@vetdiff/sdk";
import { userConfigDir } from "@vetdiff/system";
import { checkOverrides } from "./options.js";
import { pathWithin } from "./paths.js";
import type { IdeOverrides } from "./profiles.js";

/** The named file, or else `ide.json` in the user's config folder. */
export async function readOverrides(project: Project, named: string | undefined): Promise<IdeOverrides> {
  const home = userConfigDir(project.env);
  const file = named === undefined ? home && join(home, "ide.json") : resolve(project.cwd, named);
  if (!file) return {};
  let data: unknown;
  try {
    data = JSON.parse(decodeDocument(readFileSync(file)));
  } catch (cause) {
    const absent = systemCode(cause) === "ENOENT";
    if (absent && named === undefined) return {};
    const message = `${file} ${absent ? "does not exist" : "cannot be read as JSON"}.`;
    const hint = "Mend it, or name another with --selectors.";
    throw new VetdiffError(absent ? "FILE_NOT_FOUND" : "INVALID_SETTINGS", message, { hint, cause });
  }
  const inProject = project.root && pathWithin(project.root, file);
  if (inProject && (await project.isTracked(inProject))) {
    const message = `${file} is tracked, and a project may not choose what is pressed in your IDE.`;
    throw new VetdiffError("INVALID_SETTINGS", message, {
      hint: "Read it, then copy it to your config folder.",
    });
  }
  return checkOverrides(data, file);
}
