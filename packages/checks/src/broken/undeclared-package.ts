import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { type Import, kindredExtensions } from "@vetdiff/syntax";
import { folderOf, memoize } from "@vetdiff/utils";
import { reachedLimit } from "../kit/findings.js";
import type { BuiltinCheck } from "../kit/inspection.js";
import { baseOf } from "../kit/paths.js";
import { declaredAnywhere, declaredIn, isUndeclared } from "./modules/manifests.js";
import { importersIn, isExcused, lineOf } from "./modules/new-imports.js";
import { isSampleOrTemplate, type Project, projectOf } from "./modules/project.js";
import { listUses, type Use } from "./words.js";

const MAX_USERS = 12;

export const undeclaredPackage: BuiltinCheck = {
  id: "undeclared-package",
  severity: "medium",
  category: "correctness",
  description: "An npm package is imported, but no package.json declares it, or no longer does.",
  async run(change) {
    const project = change.shared(projectOf);
    return project ? [...(await newlyImported(project)), ...(await noLongerDeclared(project))] : [];
  },
};

async function newlyImported(project: Project): Promise<CheckFinding[]> {
  const anywhere = memoize(declaredAnywhere);
  const findings = new Map<string, CheckFinding>();
  for (const { file, module, imports, before } of await importersIn(project, "javascript")) {
    for (const imported of imports) {
      const name = await packageOf(project, file.path, imported);
      if (!name || findings.has(name) || isExcused(module, imported)) continue;
      if (reachedLimit(project.change, file, findings.size, "undeclared packages")) break;
      if (!(await isUndeclared(project, "new", file.path, name, imported))) continue;
      if ((await before()).some(({ specifier }) => `${specifier}/`.startsWith(`${name}/`))) continue;
      const { packages, local } = await anywhere(project);
      if (packages.has(name) || local.has(name) || local.has(imported.specifier)) continue;
      if (hasMoved(project, imported)) continue;
      findings.set(name, {
        file: file.path,
        line: lineOf(module, imported, imported.specifier),
        title: `\`${name}\` is imported, but no package.json declares it`,
        rationale:
          "A clean install brings this package only if another one happens to need it, and it may not exist at all.",
        recommendation: `Check that \`${name}\` is the package that you mean and add it to the dependencies, or remove the import.`,
      });
    }
  }
  return [...findings.values()];
}

function hasMoved({ change }: Project, { specifier }: Import): boolean {
  const spellings = [`"${specifier}"`, `'${specifier}'`];
  const isImport = (line: string) =>
    /\b(?:import|from|require)\b/.test(line) && spellings.some((each) => line.includes(each));
  return change.files.some((file) => [...change.changed(file, "old").values()].some(isImport));
}

async function noLongerDeclared(project: Project): Promise<CheckFinding[]> {
  const dropped: { file: FileDiff; name: string; line: number }[] = [];
  for (const file of project.files) {
    if (file.status !== "modified" || baseOf(file.path) !== "package.json") continue;
    const before = declaredIn((await project.text("old", file.path)) ?? "");
    const after = declaredIn((await project.text("new", file.path)) ?? "");
    const removed = [...project.change.changed(file, "old")];
    for (const name of after ? (before ?? []) : []) {
      const line = after?.has(name)
        ? undefined
        : removed.findLast(([, text]) => text.includes(`"${name}"`))?.[0];
      if (line !== undefined && !name.startsWith("@types/")) dropped.push({ file, name, line });
    }
  }
  if (dropped.length === 0) return [];
  const spellings = (name: string) => [`"${name}"`, `'${name}'`, `"${name}/`, `'${name}/`];
  const { hits } = await project.trees.new.search(
    dropped.flatMap(({ name }) => spellings(name)),
    { extensions: kindredExtensions("javascript", { unparsed: true }) },
  );
  const findings: CheckFinding[] = [];
  for (const { file, name, line } of dropped) {
    if (reachedLimit(project.change, file, findings.length, "dropped packages")) continue;
    const users = hits
      .filter(
        ({ path, text }) =>
          path.startsWith(folderOf(file.path)) &&
          !isSampleOrTemplate(path) &&
          spellings(name).some((each) => text.includes(each)),
      )
      .map(({ path }) => path);
    const uses = await usesOf(project, name, [...new Set(users)].slice(0, MAX_USERS));
    if (uses.length === 0) continue;
    findings.push({
      file: file.path,
      side: "old",
      line,
      title: `\`${name}\` is no longer declared, but is still imported`,
      rationale: `It is imported at ${listUses(uses)}, and a clean install may no longer bring it.`,
      recommendation: "Keep the dependency, or remove those imports.",
    });
  }
  return findings;
}

async function usesOf(project: Project, name: string, paths: string[]): Promise<Use[]> {
  const uses: Use[] = [];
  for (const path of paths) {
    for (const imported of (await project.module("new", path))?.imports ?? []) {
      if (imported.guarded || (await packageOf(project, path, imported)) !== name) continue;
      if (await isUndeclared(project, "new", path, name, imported))
        uses.push({ path, line: imported.line, sure: false });
    }
  }
  return uses;
}

async function packageOf(project: Project, path: string, imported: Import): Promise<string | null> {
  const target = imported.specifier.startsWith(".") ? null : await project.resolve("new", path, imported);
  return target?.kind === "package" ? target.name : null;
}
