import type { Check, CheckFinding, CheckInput, FileDiff } from "@vetdiff/core";
import { numberAll } from "@vetdiff/core";
import { groupBy } from "@vetdiff/utils";
import { excerptOf } from "../kit/excerpt.js";
import { isSample, isVendored } from "../kit/paths.js";
import { type QuotedLines, quotedRanges } from "./quoted-ranges.js";

const MARKER = /^\ufeff?(?:(<{7,64}|>{7,64}|\|{7,64})(?: (.*))?|(={7,64}) *)\r?$/;
/** A banner, or the search-and-replace blocks that coding agents are prompted with. */
const NOT_A_LABEL = /<<<|>>>|^(?:SEARCH|REPLACE|ORIGINAL|UPDATED)$/;
const PATCH_FILE = /\.(?:patch|diff|rej)$/i;
const LOCK_FILE = /(?:\.lock|[.-]lock\.(?:json|ya?ml|hcl)|\.lockfile|shrinkwrap\.json|(?:^|\/)go\.sum)$/;

interface Marker {
  /** The run of `<`, `|`, `=` or `>`. */
  sign: string;
  label: string;
  line: number;
  changed: boolean;
}

const isChanged = ({ changed }: Marker) => changed;
const keyOf = ({ sign, label }: Marker) => sign + label;

export const conflictMarkerCheck: Check = {
  id: "conflict-marker",
  severity: "blocker",
  category: "correctness",
  description: "The markers of a merge conflict were left in.",
  async run(input) {
    // Lock files are excluded as noise, but they are where conflicts are most often missed.
    const files = [...input.files, ...input.excluded.filter((file) => LOCK_FILE.test(file.path))];
    const findings: CheckFinding[] = [];
    let removed: Map<string, Marker[]> | undefined;
    for (const file of files) {
      if (PATCH_FILE.test(file.path)) continue;
      const conflicts = group(markersOf(file, "new")).filter(isConflict);
      if (conflicts.length === 0) continue;
      removed ??= groupBy(files.flatMap((each) => markersOf(each, "old")).filter(isChanged), keyOf);
      const quoted = await quotedLines(file, input);
      let next = 0;
      for (const markers of conflicts) {
        const line = markers[0]?.line ?? 0;
        const endLine = markers.at(-1)?.line ?? 0;
        while ((quoted[next]?.last ?? Infinity) < line) next++;
        const range = quoted[next];
        if (range && range.first < line && range.last >= endLine) continue;
        if (!takeMoved(markers, removed)) findings.push(finding(file, line, endLine));
      }
    }
    return findings;
  },
};

function markersOf(file: FileDiff, side: "old" | "new"): Marker[] {
  return numberAll(file).flatMap(({ text, kind, [side]: line }) => {
    const match = MARKER.exec(text);
    const label = match?.[2]?.trim() ?? "";
    if (line === null || !match || NOT_A_LABEL.test(label)) return [];
    return { sign: match[1] ?? match[3] ?? "", label, line, changed: kind !== "context" };
  });
}

/** Gathers the markers of each conflict. A row of `=` outside one is an underline, and is dropped. */
function group(markers: readonly Marker[]): Marker[][] {
  const groups: Marker[][] = [];
  let open: Marker[] | null = null;
  for (const marker of markers) {
    const kind = marker.sign[0];
    const fits = open?.[0]?.sign.length === marker.sign.length;
    // Markers of another length belong to a conflict nested in this one, or to no conflict.
    if (open && !fits && marker.sign.length !== 7) continue;
    if (open && fits && kind !== "<") {
      if (kind !== "=" || !open.some(({ sign }) => sign[0] === "=")) open.push(marker);
      if (kind === ">") open = null;
    } else if (kind !== "=") {
      const started = [marker];
      groups.push(started);
      open = kind === ">" ? null : started;
    }
  }
  return groups;
}

/** Git's own marker with a label counts alone. One with no label or of another length needs the full set. */
function isConflict(markers: readonly Marker[]): boolean {
  if (!markers.some(isChanged)) return false;
  const complete = /^<\|?=>$/.test(markers.map(({ sign }) => sign[0]).join(""));
  return complete || markers.some(({ sign, label, changed }) => changed && sign.length === 7 && label !== "");
}

/** Whether the change removed the same markers elsewhere. Each removal excuses one addition. */
function takeMoved(markers: readonly Marker[], removed: Map<string, Marker[]>): boolean {
  const keys = markers.filter(isChanged).map(keyOf);
  if (!keys.every((key) => removed.get(key)?.length)) return false;
  for (const key of keys) removed.get(key)?.pop();
  return true;
}

async function quotedLines(file: FileDiff, input: CheckInput): Promise<QuotedLines[]> {
  const text = await input.text(file, "new");
  const excerpts = text === null ? file.hunks.map((hunk) => excerptOf(hunk, "new")) : [{ text, start: 1 }];
  return excerpts.flatMap((excerpt) => quotedRanges(excerpt.text, file.path, excerpt.start));
}

function finding(file: FileDiff, line: number, endLine: number): CheckFinding {
  const lone = line === endLine;
  return {
    file: file.path,
    line,
    endLine,
    // Tools that handle conflicts keep some as test data.
    ...(file.status === "added" && isSample(file.path) && !isVendored(file.path) && { severity: "medium" }),
    title: lone ? "Leftover merge conflict marker" : "Unresolved merge conflict",
    rationale: lone
      ? "Git wrote this line to mark a conflict, and it was left behind when the rest was resolved."
      : "Git wrote these markers where it could not merge, and the file will not work as meant with them in it.",
    recommendation: lone
      ? "Check that the lines around it are the ones to keep, then delete the marker."
      : "Keep the right lines from each side, then delete the markers.",
    ...(lone && { replacement: "" }),
  };
}
