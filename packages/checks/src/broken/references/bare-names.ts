import type { Reference, SyntaxNode } from "@vetdiff/syntax";
import { folderOf } from "../../kit/paths.js";
import { boundNames, isNested, isStar } from "../modules/offers.js";
import type { Module, Project } from "../modules/project.js";
import { escaped, MAX_LINE, mentions, stemOf, type Use } from "../words.js";
import type { Removal } from "./removals.js";
import { isBuiltIn, isDistinctive } from "./vocabulary.js";

const isUse = ({ role }: Reference) => role !== "binding" && role !== "key";

/** The lines where the name stands alone, unless the file gives it a meaning of its own. */
export function bareUses({ name, family }: Removal, user: Module): number[] {
  const named = user.references.filter((each) => each.name === name);
  const seesMembers = ["java", "csharp", "c", "ruby"].includes(family);
  const isOwn = user.definitions.some(
    ({ name: other, parent, kind, body }) =>
      other === name &&
      (parent === null || seesMembers || !["method", "field"].includes(kind)) &&
      (family !== "c" || kind !== "function" || body),
  );
  const isBound =
    ["javascript", "python", "rust"].includes(family) &&
    user.imports.some(
      (each) => boundNames(each).includes(name) && !(each.specifier === "super" && isNested(user, each)),
    );
  if (isOwn || isBound || isBuiltIn(family, name)) return [];
  const shadows = named.filter(({ role }) => role === "binding").map(({ line }) => scopeOf(user, line));
  const isShadowed = (line: number) =>
    shadows.some((scope) => !scope || (scope.line <= line && line <= scope.endLine));
  const lines = [...named, ...user.references.filter(({ qualifier }) => qualifier === name)]
    .filter(
      (each) => (each.name !== name || each.qualifier === null) && isUse(each) && !isShadowed(each.line),
    )
    .map(({ line }) => line);
  const probe = new RegExp(
    `(?:typeof |defined\\??[ (]*|#\\s*(?:ifn?def|undef|if) +|_exists\\(['"]|global )${escaped(name)}\\b(?![.[])`,
  );
  const isTyped = /\.[cm]?tsx?$/.test(user.path);
  return lines.length > 0 && !isTyped && probe.test(user.source.text)
    ? []
    : [...new Set(lines)].sort((a, b) => a - b);
}

/** The uses, in the module that had it, of a JavaScript, Python or Rust name that it neither defines nor imports now. */
export function usesInOwnFile(removal: Removal, own: Module): Use[] {
  const { family, definition, name, before } = removal;
  const lines = bareUses(removal, own);
  if (lines.length === 0) return [];
  const stars = own.imports.filter(
    (each) => isStar(each) && family !== "javascript" && each.specifier !== "super",
  );
  const isAdded = ({ specifier }: { specifier: string }) =>
    !before.imports.some((each) => each.specifier === specifier && isStar(each));
  if (stars.some(isAdded) || (stars.length > 0 && !definition)) return [];
  // Whatever else declares it, such as a macro, a nested item or a global comment.
  const declared = new RegExp(
    `(?:\\b(?:fn|struct|enum|type|trait|mod|const|static|ref|class|def|function|interface|let|var|global|globals)\\s+|macro_rules! )${escaped(name)}\\b`,
  );
  if (own.source.code.some((line) => declared.test(line.slice(0, MAX_LINE)))) return [];
  const isMade = ({ type, text }: SyntaxNode) =>
    /^(?:macro_invocation|expression_statement)$/.test(type) && mentions(text, name);
  if (family === "rust" && own.source.root?.namedChildren.some(isMade)) return [];
  // Scripts share their names, and a framework may import a name by itself.
  const isScript = family === "javascript" && !/\b(?:import|export|exports|require)\b/.test(own.source.text);
  if (isScript && !isDistinctive(name)) return [];
  const isAmbient = family === "javascript" && (!definition || definition.node.text.startsWith("declare"));
  const sure =
    !isScript &&
    !isAmbient &&
    stars.length === 0 &&
    definition?.kind !== "macro" &&
    !own.source.root?.hasError;
  return lines.map((line) => ({ path: own.path, line, sure }));
}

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

/** The function in which a local is declared. Without one, the local may reach the whole file. */
function scopeOf({ definitions }: Module, at: number) {
  return definitions.find(
    ({ kind, line, endLine }) => (kind === "function" || kind === "method") && line <= at && at <= endLine,
  );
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
