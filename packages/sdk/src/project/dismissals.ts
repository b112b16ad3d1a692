import { join } from "node:path";
import { type Dismissal, type FileSource, SEVERITIES, VetdiffError } from "@vetdiff/core";
import { writeFileAtomic } from "@vetdiff/system";
import { fieldsOf, isRecord, numberOf } from "@vetdiff/utils";
import { invalid } from "../settings/faults.js";
import { parseJson } from "../settings/json.js";
import { readProjectDocument, writableRoot } from "./documents.js";
import { DISMISSALS_FILE } from "./paths.js";
import type { Project } from "./project.js";

const FORMAT = 1;
const HINT = 'Write it like {"format": 1, "dismissals": [{"fingerprint": "…", "reason": "…"}]}.';

/** Keys that this version does not know are kept on each entry. */
export async function readDismissals(project: Project, files?: FileSource): Promise<Dismissal[]> {
  const text = await readProjectDocument(project, DISMISSALS_FILE, files);
  const stored = text === null ? undefined : await parseJson(text, DISMISSALS_FILE);
  if (stored === undefined) return [];
  if (isRecord(stored) && numberOf(stored.format) > FORMAT) {
    throw new VetdiffError("FORMAT_TOO_NEW", `A newer vetdiff wrote ${DISMISSALS_FILE}.`, {
      hint: "Upgrade vetdiff.",
    });
  }
  if (!isRecord(stored) || !Array.isArray(stored.dismissals))
    throw invalid(`${DISMISSALS_FILE} has no list under "dismissals".`, HINT);
  return stored.dismissals.map((entry: unknown, index) => {
    const fault = faultOf(entry);
    if (fault) throw invalid(`Entry ${index + 1} of ${DISMISSALS_FILE} ${fault}.`, HINT);
    return entry as Dismissal;
  });
}

/** Sorted by fingerprint, so that two branches seldom add an entry at the same place. */
export async function writeDismissals(project: Project, dismissals: readonly Dismissal[]): Promise<void> {
  const sorted = dismissals.toSorted((a, b) =>
    a.fingerprint < b.fingerprint ? -1 : Number(a.fingerprint > b.fingerprint),
  );
  const text = `${JSON.stringify({ format: FORMAT, dismissals: sorted }, null, 2)}\n`;
  await writeFileAtomic(join(await writableRoot(project), DISMISSALS_FILE), text);
}

function faultOf(entry: unknown): string | undefined {
  const { fingerprint, reason, title = "", rationale = "", severity } = fieldsOf(entry);
  if (typeof fingerprint !== "string" || !/^[0-9a-f]{16}$/.test(fingerprint) || typeof reason !== "string")
    return "needs a whole fingerprint, of 16 hex digits, and a reason";
  if (typeof title !== "string" || typeof rationale !== "string")
    return "has a title or rationale that is not text";
  if (severity === undefined || SEVERITIES.some((known) => known === severity)) return undefined;
  return `has a severity other than ${SEVERITIES.join(", ")}`;
}
