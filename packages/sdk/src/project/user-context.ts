import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type FileSource, invalidArgument, systemCode, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { writeFileAtomic } from "@vetdiff/system";
import { fieldsOf, isRecord } from "@vetdiff/utils";
import { invalid } from "../settings/faults.js";
import { entryAt, notAFile, readProjectJson, writableRoot } from "./documents.js";
import { USER_CONTEXT_FILE } from "./paths.js";
import type { Project } from "./project.js";

const FORMAT = 1;

/** What the project's owner wants every review to know. Null when they have said nothing. */
export async function readUserContext(project: Project, files?: FileSource): Promise<string | null> {
  const stored = await readProjectJson(project, USER_CONTEXT_FILE, files);
  if (stored === undefined) return null;
  const { format, context } = fieldsOf(stored);
  if (typeof format === "number" && format > FORMAT) {
    const message = `${USER_CONTEXT_FILE} has format ${format}, which this version cannot read.`;
    throw new VetdiffError("FORMAT_TOO_NEW", message, { hint: "Upgrade vetdiff, or set the context again." });
  }
  if (typeof context === "string") return context.trim() ? context : null;
  if (context === null || (isRecord(stored) && Object.keys(stored).length === 0)) return null;
  const hint = 'Write it like {"context": "..."}, or set it again with vetdiff context "...".';
  throw invalid(`${USER_CONTEXT_FILE} has no text under "context".`, hint);
}

/** Replaces the user context. Null clears it. */
export async function writeUserContext(project: Project, text: string | null): Promise<void> {
  if (text?.trim() === "") {
    const hint = "Give some text, or remove the context with vetdiff context --clear.";
    throw invalidArgument("The context is empty.", hint);
  }
  const root = await writableRoot(project);
  const path = join(root, USER_CONTEXT_FILE);
  const entry = await entryAt(path);
  if (entry?.isDirectory()) throw notAFile(USER_CONTEXT_FILE);
  // Renaming over a file takes no notice of its mode.
  if (entry?.isFile() && (entry.mode & 0o222) === 0) throw readOnly();
  try {
    if (text !== null) {
      const stored = { format: FORMAT, context: text, updated_at: new Date().toISOString() };
      await writeFileAtomic(path, `${JSON.stringify(stored, null, 2)}\n`);
    } else if (entry) await rm(path, { force: true });
  } catch (error) {
    throw isRefusal(error) ? readOnly(error) : toVetdiffError(error);
  }
}

/** A file that is mounted on its own answers EBUSY. */
function isRefusal(error: unknown): boolean {
  if (["EROFS", "EACCES", "EPERM", "EBUSY"].includes(systemCode(error) ?? "")) return true;
  return error instanceof Error && isRefusal(error.cause);
}

function readOnly(cause?: unknown): VetdiffError {
  const hint = "In a sandbox, change the context from outside it. Otherwise check the file's permissions.";
  return new VetdiffError("READ_ONLY", `${USER_CONTEXT_FILE} is read-only.`, { hint, cause });
}
