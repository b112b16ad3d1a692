import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { throwIfAborted } from "@vetdiff/core";
import { reachedLimit } from "../kit/findings.js";
import type { BuiltinCheck } from "../kit/inspection.js";
import { projectOf } from "./modules/project.js";
import { importedAs, usesOfFile } from "./references/lost-files.js";
import { type SearchTerm, searchFor } from "./references/mentions.js";
import { type Removal, removalsIn } from "./references/removals.js";
import { usesOf, wordFor } from "./references/uses.js";
import { listUses, stemOf, type Use } from "./words.js";

const MAX_REMOVALS_PER_FILE = 300;

export const brokenReference: BuiltinCheck = {
  id: "broken-reference",
  severity: "high",
  category: "correctness",
  description: "A definition, an export or a file is removed or renamed while other code still uses it.",
  async run(change) {
    const project = change.shared(projectOf);
    if (!project) return [];
    const losses = await Promise.all(
      project.files.map(async (file) => {
        const removals = await removalsIn(project, file);
        if (removals.length > MAX_REMOVALS_PER_FILE)
          change.limited(file, "not every use of what it removes was checked");
        return { file, family: importedAs(file), removals: removals.slice(0, MAX_REMOVALS_PER_FILE) };
      }),
    );
    const files = losses.flatMap(({ file, family }): SearchTerm[] =>
      family ? [{ file, family, word: stemOf(file.oldPath) }] : [],
    );
    const names = losses
      .flatMap(({ removals }) => removals)
      .flatMap((removal): SearchTerm[] => {
        const word = wordFor(removal);
        return word === null ? [] : [{ ...removal, word }];
      });
    const found = await searchFor(project, [...files, ...names]);
    const reported = new Set<string>();
    const findings: CheckFinding[] = [];
    for (const { file, family, removals } of losses) {
      throwIfAborted(change.signal);
      const ofFile = family ? await usesOfFile(project, found, file, family) : [];
      const ofNames: CheckFinding[] = [];
      for (const removal of removals) {
        if (reachedLimit(change, file, Math.max(ofNames.length, ofFile.length - 1), "broken references"))
          break;
        const keyOf = ({ path, line }: Use) => `${path}:${line}:${removal.name}`;
        const uses = (await usesOf(found, removal)).filter((use) => !reported.has(keyOf(use)));
        for (const use of uses) reported.add(keyOf(use));
        const line = removedLine(change.changed(file, "old"), removal);
        if (file.status === "deleted" || (file.status === "renamed" && line === undefined))
          ofFile.push(...uses);
        else if (uses.length > 0) ofNames.push(nameFinding(removal, line, uses));
      }
      findings.push(...(ofFile.length > 0 ? [fileFinding(file, ofFile)] : []), ...ofNames);
    }
    return findings;
  },
};

function removedLine(
  removed: ReadonlyMap<number, string>,
  { line, name, definition }: Removal,
): number | undefined {
  if (removed.has(line) && (definition || removed.get(line)?.includes(name))) return line;
  const later = [...removed].find(([at, text]) => at >= line && text.includes(name))?.[0];
  return definition || later === undefined ? (removed.has(line) ? line : later) : later;
}

function fileFinding({ path, oldPath, status }: FileDiff, uses: Use[]): CheckFinding {
  const isDeleted = status === "deleted";
  return {
    file: path,
    side: isDeleted ? "old" : "new",
    severity: severityOf(uses),
    title: `${oldPath} is ${isDeleted ? "deleted" : "moved"}, but other code still uses it`,
    rationale: `It is still used at ${listUses(uses)}, and nothing takes its place there.`,
    recommendation: isDeleted
      ? "Restore the file, or update the code that uses it."
      : `Point that code at ${path}.`,
  };
}

function nameFinding(
  { file, name, owner, definition, wasExported }: Removal,
  line: number | undefined,
  uses: Use[],
): CheckFinding {
  const subject = name === "default" ? "The default export" : `\`${owner ? `${owner}.` : ""}${name}\``;
  const isImport = !wasExported || uses.some(({ path }) => path === file.path);
  const loss = definition ? "removed or renamed" : isImport ? "no longer imported" : "no longer exported";
  return {
    file: file.path,
    side: "old",
    ...(line === undefined ? {} : { line }),
    severity: severityOf(uses),
    title: `${subject} is ${name === "default" ? "removed" : loss}, but is still used`,
    rationale: `It is still used at ${listUses(uses)}, and nothing else ${severityOf(uses) === "high" ? "supplies" : "in the repository seems to supply"} it.`,
    recommendation: "Restore it, or update every use.",
  };
}

function severityOf(uses: Use[]): "high" | "medium" {
  return uses.some(({ sure }) => sure) ? "high" : "medium";
}
