import type { CheckFinding, FileDiff } from "@vetdiff/core";
import type { Inspection } from "../kit/inspection.js";
import { baseOf, isNamedAsTest, isSample, isTestData, isTestFile, isVendored } from "../kit/paths.js";
import { isExcused } from "./modules/new-imports.js";
import { familyOf, isSampleOrTemplate, isScaffold, type Project, projectOf } from "./modules/project.js";
import { stemOf } from "./words.js";

const NAMED_AS_BROKEN = /invalid|broken|malformed|corrupt|(?<![a-z])bad|error|fail/i;
const IMPORTING = /\b(?:import|from|require\w*|include\w*|mod)\b/;
const MAX_IMPORTERS = 20;

/**
 * Whether a file that was found broken matters, or is test data that may be broken on purpose. Its path only
 * raises that question: a file that the project's own code imports is meant to run, wherever it is.
 * The coverage names each file that is let off.
 */
export async function isMeantToRun(change: Inspection, file: FileDiff): Promise<boolean> {
  if (!mayBeBrokenOnPurpose(file) || (await isImported(change, file.path))) return true;
  change.limited(file, "taken for test data or vendored code, which need not run");
  return false;
}

/**
 * The findings about names and imports that matter. In a folder of templates these are resolved in the project
 * that is made from it, unless this project imports the file itself.
 */
export async function withoutExcused(
  { change, diffs }: Project,
  findings: CheckFinding[],
): Promise<CheckFinding[]> {
  const excused = new Set<string>();
  for (const path of new Set(findings.map(({ file }) => file))) {
    const file = diffs.get(path);
    if (!file || !(await isMeantToRun(change, file))) excused.add(path);
    else if (isScaffold(path) && !(await isImported(change, path))) {
      change.limited(file, "taken for a template, whose names and imports need not resolve");
      excused.add(path);
    }
  }
  return findings.filter(({ file }) => !excused.has(file));
}

function mayBeBrokenOnPurpose({ path, status }: FileDiff): boolean {
  if (status !== "added") return isTestData(path) && !isNamedAsTest(path);
  if (isTestData(path) || isVendored(path)) return true;
  // A test of errors is named for them too, but is also named as a test.
  if (/test|spec/i.test(baseOf(path))) return false;
  return isSample(path) || (isTestFile(path) && NAMED_AS_BROKEN.test(path));
}

/** Whether code outside test data and templates imports the file, and does not expect that to fail. */
async function isImported(change: Inspection, path: string): Promise<boolean> {
  const project = change.shared(projectOf);
  if (!project) return false;
  const stem = stemOf(path);
  const { hits } = await project.search([stem], [familyOf(path) ?? "javascript"]);
  const importers = hits.filter((hit) => !isSampleOrTemplate(hit.path) && IMPORTING.test(hit.text));
  for (const importer of [...new Set(importers.map((hit) => hit.path))].slice(0, MAX_IMPORTERS)) {
    const module = await project.module("new", importer);
    for (const imported of module?.imports ?? []) {
      if (!module || imported.guarded || isExcused(module, imported)) continue;
      // Python's `from fixtures import db` names the file as a member of its package.
      const asMember = imported.names.some((name) => name.imported === stem) && path.endsWith(".py");
      const specifier = asMember ? imported.specifier.replace(/\.?$/, `.${stem}`) : imported.specifier;
      for (const request of [imported, { ...imported, specifier }])
        if ((await project.targetOf("new", importer, request)) === path) return true;
    }
  }
  return false;
}
