import type { ImportRequest } from "@vetdiff/syntax";
import { isWildcard } from "@vetdiff/syntax";
import { escapeRegExp } from "@vetdiff/utils";
import { codeAt, hasImport, isRebound, moduleOf } from "../modules/bindings.js";
import { exportIndexOf } from "../modules/exports.js";
import { isCaught, isExcused, lineOf } from "../modules/new-imports.js";
import type { Module } from "../modules/project.js";
import { type Use, usesAt } from "../words.js";
import { bareUses } from "./bare-names.js";
import { isNew } from "./lost-files.js";
import type { Removal } from "./removals.js";

/** Where a file takes the name from a module that had it and has it no more. */
export async function importedUses(removal: Removal, user: Module): Promise<Use[]> {
  const { project, name, rules } = removal;
  const isLost = (request: ImportRequest) => leadsToLoss(removal, user, request);

  const members = user.references.filter(
    (each) => each.name === name && each.qualifier && !isProbe(user, name, each.line),
  );
  const lines: number[] = [];
  for (const imported of user.imports) {
    if (isCaught(user, imported)) continue;
    if (imported.names.some((each) => each.imported === name) && (await isLost(imported))) {
      if (isExcused(user, imported) || (await isNew(project, user, imported, name))) continue;
      lines.push(lineOf(user, imported, name));
    } else if (isWildcard(imported) && rules.wildcardImports) {
      const bare = bareUses(removal, user);
      const isOnlyStar = user.imports.filter(isWildcard).length === 1;
      if (bare.length > 0 && isOnlyStar && (await isLost(imported))) lines.push(...bare);
    }
    for (const { imported: what, local } of imported.names) {
      const through = members.filter(
        ({ qualifier }) => qualifier === local || qualifier === imported.specifier,
      );
      if (through.length === 0 || isRebound(user, local, [imported])) continue;
      const request = moduleOf(rules, imported, what);
      if (request && (await isLost(request))) lines.push(...through.map(({ line }) => line));
    }
  }
  if (!rules.separator) return usesAt(user, lines, true);
  // A full path, such as `a.b.name`. The loop above has seen those that are one imported name.
  const parts = `(?:\\w+${escapeRegExp(rules.separator)}){${rules.pathsNeedNoImport ? 1 : 2},}`;
  const written = new RegExp(`(${parts})${escapeRegExp(name)}\\b`);
  for (const { line } of user.references.filter((each) => each.name === name && each.qualifier !== null)) {
    const specifier = written.exec(codeAt(user, line))?.[1]?.replace(/[:.]+$/, "");
    if (!specifier || !(rules.pathsNeedNoImport || hasImport(user.imports, specifier))) continue;
    if (await isLost({ specifier, kind: "static", names: [] })) lines.push(line);
  }
  return usesAt(user, lines, true);
}

async function leadsToLoss({ project, file, name }: Removal, user: Module, request: ImportRequest) {
  const target = await project.targetOf("new", user.path, request);
  if (target === null || request.specifier.includes("?")) return false;
  const { of, lacks } = exportIndexOf(project);
  const had = (await of("old", project.oldPathOf(target))).names.get(name);
  return !!had?.through.includes(file.oldPath) && lacks(target, name);
}

/** Setting a member, or testing whether it is there, does not need it. */
function isProbe(user: Module, name: string, line: number): boolean {
  const probe = `\\.${escapeRegExp(name)}(?: ?=(?!=)|\\?\\.| \\?\\?| \\|\\|)|typeof |[uU]ndefined`;
  return new RegExp(probe).test(codeAt(user, line));
}
