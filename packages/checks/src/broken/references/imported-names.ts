import type { Import, ImportRequest, NameRules } from "@vetdiff/syntax";
import { escapeRegExp } from "@vetdiff/utils";
import { type ExportIndex, isStar } from "../modules/exports.js";
import { isCaught, isExcused, lineOf } from "../modules/new-imports.js";
import type { Module, Project } from "../modules/project.js";
import { MAX_LINE, type Use } from "../words.js";
import { bareUses } from "./bare-names.js";
import { isNew } from "./lost-files.js";
import type { Removal } from "./removals.js";

/** Where a file takes the name from a module that had it and has it no more. */
export async function importedUses(
  project: Project,
  exportIndex: ExportIndex,
  removal: Removal,
  user: Module,
): Promise<Use[]> {
  const { name, rules } = removal;
  const isLost = (request: ImportRequest) => leadsToLoss(project, exportIndex, removal, user, request);

  const members = user.references.filter(
    (each) => each.name === name && each.qualifier && !isProbe(user, name, each.line),
  );
  const uses: Use[] = [];
  for (const imported of user.imports) {
    if (isCaught(user, imported)) continue;
    const at = (line: number): Use => ({ path: user.path, line, sure: true });
    if (imported.names.some((each) => each.imported === name) && (await isLost(imported))) {
      if (isExcused(user, imported) || (await isNew(project, user, imported, name))) continue;
      uses.push(at(lineOf(user, imported, name)));
    } else if (isStar(imported) && rules.wildcardImports) {
      const bare = bareUses(removal, user);
      const isOnlyStar = user.imports.filter(isStar).length === 1;
      if (bare.length > 0 && isOnlyStar && (await isLost(imported))) uses.push(...bare.map(at));
    }
    for (const { imported: what, local } of imported.names) {
      const through = members.filter(
        ({ qualifier }) => qualifier === local || qualifier === imported.specifier,
      );
      const isShadowed = user.references.some(
        (each) => each.name === local && each.role === "binding" && each.line !== imported.line,
      );
      if (through.length === 0 || isShadowed) continue;
      const request = moduleOf(rules, imported, what);
      if (request && (await isLost(request))) uses.push(...through.map(({ line }) => at(line)));
    }
  }
  if (!rules.separator) return uses;
  // A full path, such as `a.b.name`. The loop above has seen those that are one imported name.
  const parts = `(?:\\w+${escapeRegExp(rules.separator)}){${rules.pathsNeedNoImport ? 1 : 2},}`;
  const written = new RegExp(`(${parts})${escapeRegExp(name)}\\b`);
  for (const { line } of user.references.filter((each) => each.name === name && each.qualifier !== null)) {
    const specifier = written
      .exec(user.source.code[line - 1]?.slice(0, MAX_LINE) ?? "")?.[1]
      ?.replace(/[:.]+$/, "");
    if (
      !specifier ||
      (!rules.pathsNeedNoImport && !user.imports.some((each) => each.specifier === specifier))
    )
      continue;
    if (await isLost({ specifier, kind: "static", names: [] }))
      uses.push({ path: user.path, line, sure: true });
  }
  return uses;
}

/** The module that an imported name stands for, if it may stand for one. */
export function moduleOf({ separator }: NameRules, imported: Import, name: string): ImportRequest | null {
  if (name === "*" || name === "self") return imported;
  if (!separator) return null;
  const prefix = imported.specifier.endsWith(separator) ? imported.specifier : imported.specifier + separator;
  return { specifier: prefix + name, kind: "static", names: [] };
}

async function leadsToLoss(
  project: Project,
  exportIndex: ExportIndex,
  { file, name }: Removal,
  user: Module,
  request: ImportRequest,
) {
  const target = await project.resolve("new", user.path, request);
  if (target.kind !== "found" || request.specifier.includes("?")) return false;
  const had = (await exportIndex.of("old", project.diffs.get(target.path)?.oldPath ?? target.path)).names.get(
    name,
  );
  return !!had?.through.includes(file.oldPath) && exportIndex.lacks(target.path, name);
}

/** Setting a member, or testing whether it is there, does not need it. */
function isProbe({ source }: Module, name: string, line: number): boolean {
  const text = source.code[line - 1]?.slice(0, MAX_LINE) ?? "";
  return new RegExp(`\\.${escapeRegExp(name)}(?: ?=(?!=)|\\?\\.| \\?\\?| \\|\\|)|typeof |[uU]ndefined`).test(
    text,
  );
}
