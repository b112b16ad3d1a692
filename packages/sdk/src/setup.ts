import { VetdiffError } from "@vetdiff/core";
import { initProject } from "./project/init.js";
import { readUserContext, writeUserContext } from "./project/user-context.js";
import { inSandbox } from "./sandbox.js";
import { inRepository, type ProjectOptions } from "./workspace.js";

/** What `init` did. */
export interface InitResult {
  /** The `.ai-review` folder. */
  dir: string;
  status: "created" | "exists" | "reinitialized";
  written: string[];
  kept: string[];
  backups: string[];
  /** The lines added to `.gitignore`. */
  ignored: string[];
}

/** Makes `.ai-review` from the template. With `force`, an edited prompt or config is backed up and reset. */
export function init(options: ProjectOptions & { force?: boolean } = {}): Promise<InitResult> {
  return inRepository(options, ({ project }) => initProject(project, { force: options.force ?? false }));
}

/** What the project's owner has told the model about the project, or null. */
export function getUserContext(options: ProjectOptions = {}): Promise<string | null> {
  return inRepository(options, async ({ project }) => (await readUserContext(project)) ?? null);
}

/** Sets the user context, or clears it with null. An agent in its sandbox may not. */
export function setUserContext(text: string | null, options: ProjectOptions = {}): Promise<void> {
  return inRepository(options, async ({ project }) => {
    if (inSandbox()) {
      const hint = "Run `vetdiff context` outside the sandbox.";
      throw new VetdiffError("READ_ONLY", "The user context is read-only in the sandbox.", { hint });
    }
    await writeUserContext(project, text);
  });
}
