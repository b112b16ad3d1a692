import { folderOf } from "@vetdiff/utils";
import { isStar } from "../modules/offers.js";
import type { Module, Project } from "../modules/project.js";
import { mentions, stemOf, type Use } from "../words.js";
import { bareUses, isUse } from "./bare-names.js";
import type { Removal } from "./removals.js";
import { isDistinctive } from "./vocabulary.js";

/** The uses of a top-level name, in a language where files share their names, once nothing else supplies it. */
export async function sharedUses(project: Project, removal: Removal, user: Module): Promise<Use[]> {
  const { family, name, file, before, definition } = removal;
  const at = (lines: number[], sure: boolean) => lines.map((line) => ({ path: user.path, line, sure }));
  const isOwnFile = user.path === file.path;
  const bare = bareUses(removal, user);
  const qualified = (qualifier: string | null | undefined) =>
    user.references
      .filter((each) => each.name === name && qualifier && each.qualifier === qualifier && isUse(each))
      .map(({ line }) => line);
  if (family === "go") {
    if (/^\/\/go:build ignore/m.test(user.source.text)) return [];
    const folder = folderOf(file.oldPath);
    if (folderOf(user.path) === folder && user.namespace === before.namespace)
      return at(bare, !user.imports.some(isStar));
    for (const imported of user.imports) {
      const local = imported.names[0]?.local;
      const lines = qualified(
        local && local !== imported.specifier.split("/").at(-1) ? local : before.namespace,
      );
      const target = lines.length > 0 ? await project.resolve("old", user.path, imported) : null;
      if (target?.kind === "found" && target.path === folder) return at(lines, true);
    }
    return [];
  }
  if (family === "java" || family === "php") {
    const separator = family === "java" ? "." : "\\";
    const full = [before.namespace, name].filter(Boolean).join(separator);
    const imports = user.imports.flatMap(({ specifier, names, line }) =>
      names.map(({ imported, local }) => ({
        line,
        local,
        path: [specifier.replace(/^\\/, ""), imported].filter(Boolean).join(separator),
      })),
    );
    const exact = imports.filter(
      ({ path }) => path === full || (family === "java" && path.startsWith(`${full}.`)),
    );
    const sure = !project.mayAddLibrary;
    // Java refuses an import that it cannot find, and PHP minds only once it is used.
    if (exact.length > 0 && family === "java")
      return at(
        exact.map(({ line }) => line),
        sure,
      );
    if (exact.length > 0) return at(bareUses({ ...removal, name: exact[0]?.local ?? name }, user), sure);
    const inFull = before.namespace
      ? user.references.filter(
          (each) => each.name === name && mentions(user.source.code[each.line - 1] ?? "", full),
        )
      : [];
    if (imports.some(({ local }) => local === name)) return [];
    const stars = imports.filter(({ path }) => path.endsWith(".*")).map(({ path }) => path.slice(0, -2));
    const isGlobalFunction =
      family === "php" && !before.namespace && definition?.kind !== "class" && definition?.kind !== "type";
    const sees =
      user.namespace === before.namespace || stars.includes(before.namespace ?? "") || isGlobalFunction;
    // PHP falls back on its own functions and constants.
    const isType = definition?.kind === "class" || definition?.kind === "type";
    const isCertain =
      sure &&
      stars.every((star) => star === before.namespace) &&
      (isType || !before.namespace || /[a-z][A-Z]/.test(name));
    return [
      ...at(sees ? bare : [], isCertain),
      ...at(
        inFull.map(({ line }) => line),
        sure,
      ),
    ];
  }
  const lines = [
    ...bare,
    ...qualified(definition?.parent),
    ...qualified(before.namespace?.split(".").at(-1)),
  ];
  const gainedImports =
    !!project.diffs.get(user.path) && user.imports.some(({ line }) => isAddedLine(project, user, line));
  const certain = !project.mayAddLibrary && !gainedImports && !isConditional(removal);
  if (family === "csharp") {
    const space = before.namespace ?? "";
    const isInside = `${user.namespace}.`.startsWith(`${space}.`) || !space;
    if (space.startsWith("System") || (gainedImports && !isDistinctive(name))) return [];
    const imports = isInside || user.imports.some(({ specifier }) => specifier === space);
    return imports || isDistinctive(name) ? at(lines, certain && imports) : [];
  }
  if (family === "ruby") {
    if (definition?.kind === "module" && stemOf(file.oldPath).replaceAll("_", "") !== name.toLowerCase())
      return [];
    const isRelated = isOwnFile || (!!definition?.parent && mentions(user.source.text, definition.parent));
    // A class at the top level may only have reopened a library's.
    return isRelated || isDistinctive(name)
      ? at(lines, certain && isRelated && (isOwnFile || !!definition?.parent))
      : [];
  }
  const isCall = user.references.some((each) => each.name === name && each.role === "call");
  if (
    !isDistinctive(name) &&
    !(isOwnFile && (isCall || name.length > 3)) &&
    !(isCall && name.length > 3 && user.path.endsWith(".c"))
  )
    return [];
  // C++ has many ways to declare a name that a parser without a preprocessor does not follow.
  const isClear = /\.c$/.test(user.path) || !(user.source.root?.hasError || before.source.root?.hasError);
  return at(lines, certain && isClear);
}

function isAddedLine({ diffs, change }: Project, { path }: Module, line: number): boolean {
  const diff = diffs.get(path);
  return !!diff && change.changed(diff, "new").has(line);
}

/** Whether it stood under an `#if` other than a header's guard, and so may have filled in for the platform's. */
function isConditional({ definition }: Removal): boolean {
  for (let node = definition?.node.parent; node; node = node.parent)
    if (
      /^preproc_(?:if|el)/.test(node.type) &&
      !/^#\s*ifndef (\w+)\s+#\s*define \1\b/.test(node.text.slice(0, 300))
    )
      return true;
  return false;
}
