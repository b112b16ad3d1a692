import type { Import, ImportRequest, NameRules } from "@vetdiff/syntax";
import { MAX_LINE } from "../words.js";
import type { Module } from "./project.js";

/** A line's code, without comments and the insides of strings. */
export function codeAt({ source }: Module, line: number): string {
  return source.code[line - 1]?.slice(0, MAX_LINE) ?? "";
}

/** The names that an import binds. Python's `import a.b` binds `a`. */
export function boundNames({ names, specifier }: Import): string[] {
  return names.flatMap(({ local }) => (local ? [local.split(".")[0] ?? specifier] : []));
}

/** Whether an import is in a function or an inline module, and so binds nothing for the file. */
export function isNested({ rules, source }: Module, { line }: Import): boolean {
  return !!rules.inlineModules && /^\s/.test(source.lines[line - 1] ?? "");
}

/** Whether a module declares a name anywhere but on the lines of these imports. */
export function isRebound({ references }: Module, local: string | null, imports: readonly Import[]): boolean {
  const isImport = (line: number) => imports.some((each) => each.line === line);
  return references.some(({ name, role, line }) => name === local && role === "binding" && !isImport(line));
}

/** Whether one of the imports is of this module, and takes this name if one is given. */
export function hasImport(imports: readonly Import[], specifier: string, name?: string): boolean {
  return imports.some(
    (each) => each.specifier === specifier && (!name || each.names.some(({ imported }) => imported === name)),
  );
}

/** The module that an imported name stands for, if it may stand for one. */
export function moduleOf({ separator }: NameRules, imported: Import, name: string): ImportRequest | null {
  if (name === "*" || name === "self") return imported;
  if (!separator) return null;
  const prefix = imported.specifier.endsWith(separator) ? imported.specifier : imported.specifier + separator;
  return { specifier: prefix + name, kind: "static", names: [] };
}

export function hasDynamicNames({ rules, source }: Module): boolean {
  return source.code.some((line) => rules.dynamicNames?.test(line.slice(0, 200)));
}
