import { join } from "node:path";
import { type Dismissal, type FileSource, isRecord, SEVERITIES, VetdiffError } from "@vetdiff/core";
import { writeFileAtomic } from "@vetdiff/job-store";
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
  if (isRecord(stored) && Number(stored.format) > FORMAT) {
    throw new VetdiffError("FORMAT_TOO_NEW", `A newer vetdiff wrote ${DISMISSALS_FILE}.`, {
      hint: "Upgrade vetdiff.",
    });
  }
  if (!isRecord(stored) || !Array.isArray(stored.dismissals))
    throw invalid(`${DISMISSALS_FILE} has no list under "dismissals".`, HINT);
  return stored.dismissals.map((entry: unknown, index) => {
    if (isDismissal(entry)) return entry;
    throw invalid(
      `Entry ${index + 1} of ${DISMISSALS_FILE} needs a whole fingerprint, of 16 hex digits, and a reason.`,
      HINT,
    );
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

function isDismissal(entry: unknown): entry is Dismissal {
  if (
    !isRecord(entry) ||
    typeof entry.reason !== "string" ||
    !/^[0-9a-f]{16}$/.test(String(entry.fingerprint))
  )
    return false;
  const texts = [entry.fingerprint, entry.title, entry.rationale].every(
    (value) => value === undefined || typeof value === "string",
  );
  return (
    texts && (entry.severity === undefined || SEVERITIES.some((severity) => severity === entry.severity))
  );
}
