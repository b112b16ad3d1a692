import type { Side } from "@vetdiff/core";
import type { Import } from "@vetdiff/syntax";
import { isWildcard } from "@vetdiff/syntax";
import { folderOf, memoize, memoizePair, memoizeWeak } from "@vetdiff/utils";
import { mentions } from "../words.js";
import { boundNames, hasDynamicNames, isNested } from "./bindings.js";
import { javaScriptExports, type OwnNames } from "./javascript-exports.js";
import { familyOf, type Module, type Project } from "./project.js";

/** The names that others can import from a JavaScript, Python or Rust module. */
export interface Exports {
  /** Each with its line in this module, and the modules that it passes through. */
  names: Map<string, { line: number; through: string[] }>;
  /** The modules in which the parser may have missed a name. */
  doubtful: Module[];
  /** Whether there may be other names that the text does not show. */
  open: boolean;
}

const MAX_MODULES = 60;

export const exportIndexOf = memoizeWeak((project: Project) => {
  const ownNames = memoize(namesOf);
  async function collect(side: Side, start: string): Promise<Exports> {
    const exported: Exports = { names: new Map(), doubtful: [], open: false };
    const queue = [{ path: start, line: 0, through: [start] }];
    for (const { path, line, through } of queue) {
      const module = familyOf(path) && queue.length <= MAX_MODULES ? await project.module(side, path) : null;
      if (!module?.source.root) {
        exported.open = true;
        continue;
      }
      const own = ownNames(module);
      exported.open ||= own.open;
      if (module.source.root.hasError) exported.open ||= /^export type \*/m.test(module.source.text);
      if (module.source.root.hasError || module.rules.macros || /\.d\.[cm]?ts$/.test(path))
        exported.doubtful.push(module);
      for (const [name, at] of own.names)
        if (!exported.names.has(name) && (name !== "default" || path === start))
          exported.names.set(name, { line: line || at, through });
      for (const star of module.imports.filter((each) => reexportsAll(module, each))) {
        const target = await project.targetOf(side, path, star);
        if (target === null) exported.open = true;
        else if (!queue.some((each) => each.path === target))
          queue.push({ path: target, line: line || star.line, through: [...through, target] });
      }
    }
    return exported;
  }
  const of: typeof collect = memoizePair(collect);
  /** Whether the new tree's module surely does not have the name. */
  async function lacks(path: string, name: string): Promise<boolean> {
    const { names, open, doubtful } = await of("new", path);
    if (open || names.has(name) || doubtful.some((module) => mayHide(module, name))) return false;
    if (path.endsWith("__init__.py") && !(await lacksSubmodule(path, name))) return false;
    if (path.endsWith(".py") && /^__\w+__$/.test(name)) return false;
    const types = path.replace(/\.([cm]?)jsx?$/, ".d.$1ts").replace(/\.py$/, ".pyi");
    return !(/\.d\.[cm]?ts$/.test(types) && types !== path && (await of("new", types)).names.has(name));
  }
  async function lacksSubmodule(path: string, name: string): Promise<boolean> {
    const request = { specifier: `.${name}`, kind: "static" as const, names: [] };
    if ((await project.resolve("new", path, request)).kind !== "missing") return false;
    return !(await project.isIgnored(`${folderOf(path)}${name}.py`));
  }
  return { of, lacks };
});

function reexportsAll(module: Module, each: Import): boolean {
  if (!isWildcard(each)) return false;
  return module.rules.wildcardImports ? !isNested(module, each) : each.kind === "re-export";
}

function mayHide({ rules, source }: Module, name: string): boolean {
  if (!rules.macros || source.root?.hasError) return name === "default" || mentions(source.text, name);
  // A macro may define what it is given, or what another file holds.
  return (source.root?.namedChildren ?? []).some(
    ({ type, text }) =>
      /macro|expression_statement|foreign_mod/.test(type) &&
      (mentions(text, name) || text.includes("include")),
  );
}

function namesOf(module: Module): OwnNames {
  if (familyOf(module.path) === "javascript") return javaScriptExports(module);
  const names = new Map<string, number>();
  const top = module.definitions.filter(({ parent }) => parent === null);
  for (const each of module.imports) {
    if (isNested(module, each)) continue;
    for (const name of boundNames(each)) names.set(name, each.line);
    if (each.kind === "module") names.set(each.specifier, each.line);
  }
  for (const { name, nameLine } of top) names.set(name, nameLine);
  if (!module.rules.assignmentDeclares) return { names, open: false };
  const inside = new Set<number>();
  for (const { kind, line, endLine } of top)
    if (kind === "function" || kind === "class") for (let at = line; at <= endLine; at++) inside.add(at);
  for (const { name, role, line } of module.references) {
    const isGlobal = module.source.code[line - 1]?.trimStart().startsWith("global ");
    if (!names.has(name) && (isGlobal || (role === "binding" && !inside.has(line)))) names.set(name, line);
  }
  return { names, open: hasDynamicNames(module) };
}
