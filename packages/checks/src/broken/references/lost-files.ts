import type { FileDiff } from "@vetdiff/core";
import { type Import, type ImportRequest, nameRulesOf } from "@vetdiff/syntax";
import { baseOf } from "../../kit/paths.js";
import { hasImport, moduleOf } from "../modules/bindings.js";
import { exportIndexOf } from "../modules/exports.js";
import { isCaught, isExcused } from "../modules/new-imports.js";
import { countsAsUser, type Family, familyOf, type Module, type Project } from "../modules/project.js";
import { mentions, stemOf, type Use } from "../words.js";
import { type Mentions, nearestFirst } from "./mentions.js";

const ASSET = /\.(?:json|css|scss|less|svg|png|jpe?g|gif|webp|wasm|graphql)$/;
const IMPORTING =
  /\b(?:import|from|require|require_relative|require_once|include|include_once|mod|path)\b|^[\w\s,]+$/;

/** The language whose imports name the path that a deleted or moved file had. */
export function importedAs(file: FileDiff): Family | null {
  if (file.status !== "deleted" && file.status !== "renamed") return null;
  if (ASSET.test(file.oldPath)) return "javascript";
  return nameRulesOf(file.oldPath).importsPackages ? null : familyOf(file.oldPath);
}

/** The imports that led to the file before the change, and now lead nowhere. */
export async function usesOfFile(project: Project, found: Mentions, file: FileDiff, family: Family) {
  const stem = stemOf(file.oldPath);
  const hits = found
    .of(stem, family)
    .filter(({ path, text }) => IMPORTING.test(text) && countsAsUser(path, file.oldPath));
  const uses: Use[] = [];
  for (const path of nearestFirst(hits, file.oldPath)) {
    if (uses.filter(({ sure }) => sure).length > 3) break;
    const user = await found.open(path, file);
    for (const imported of user?.imports ?? []) {
      if (!user || isCaught(user, imported) || namesClass(user, imported)) continue;
      const asModule = user.rules.importsSubmodules && imported.names.some((name) => name.imported === stem);
      if (!asModule && !mentions(imported.specifier, stem) && imported.kind !== "module") continue;
      const member = asModule ? moduleOf(user.rules, imported, stem) : null;
      const sure = await isBroken(project, user, imported, file, member);
      if (sure !== null && !isExcused(user, imported)) uses.push({ path, line: imported.line, sure });
    }
  }
  return uses.length > 0 && (await project.isIgnored(file.oldPath)) ? [] : uses;
}

/** Only the import of a file has a dot or a slash. */
function namesClass({ rules }: Module, { specifier }: Import): boolean {
  return !!rules.autoloads && !/[./]/.test(specifier);
}

/** Null when the import still works. Otherwise, whether it is surely broken. */
async function isBroken(
  project: Project,
  user: Module,
  imported: Import,
  file: FileDiff,
  member: ImportRequest | null,
) {
  const stem = stemOf(file.oldPath);
  for (const request of member ? [imported, member] : [imported]) {
    if ((await project.targetOf("old", project.oldPathOf(user.path), request)) !== file.oldPath) continue;
    const after = await project.resolve("new", user.path, request);
    if (after.kind === "found") return null;
    if (request === member) {
      const parent = await project.resolve("new", user.path, imported);
      const isPlain = parent.kind === "found" && !parent.path.endsWith("/");
      if (isPlain && !(await exportIndexOf(project).lacks(parent.path, stem))) return null;
    }
    // The other check reports a new import of a missing file.
    if (after.kind === "missing") return (await isNew(project, user, imported)) ? null : true;
    if (user.rules.pathsNeedNoImport && imported.kind !== "module") return null;
    // It may be found on a search path, or be installed now.
    const paths = (await project.trees.new.list()).map(({ path }) => `/${path}`);
    const tail = user.rules.scope === "headers" ? imported.specifier : baseOf(file.oldPath);
    const { searchPath = false } = user.rules;
    if (searchPath && paths.some((path) => path.endsWith(`/${tail}`) || path.endsWith(`/${tail}.in`)))
      return null;
    return !project.mayAddLibrary && imported.kind !== "system" && (searchPath || after.kind === "package");
  }
  return null;
}

/** Whether the change added this import, or this name to it. */
export async function isNew(project: Project, user: Module, { specifier }: Import, name?: string) {
  const diff = project.diffs.get(user.path);
  if (!diff || !project.change.files.includes(diff)) return false;
  const before = diff.status === "added" ? null : await project.module("old", diff.oldPath);
  return !hasImport(before?.imports ?? [], specifier, name);
}
