import type { FileDiff } from "@vetdiff/core";
import { type Import, nameRulesOf } from "@vetdiff/syntax";
import { folderOf } from "@vetdiff/utils";
import { isVendored } from "../../kit/paths.js";
import { MAX_LINE, mentions } from "../words.js";
import { type Family, familyOf, type Module, type Project } from "./project.js";

export interface Importer {
  file: FileDiff;
  module: Module;
  /** The imports on added lines, or all of them when the file has moved to another folder. */
  imports: Import[];
  /** The imports that the file had before. */
  before(): Promise<readonly Import[]>;
}

const MAX_DEPTH = 40;

/** The changed files that may have gained an import. Only those are parsed. */
export async function importersIn(project: Project, only?: Family): Promise<Importer[]> {
  const { change } = project;
  const importers = project.files.map(async (file): Promise<Importer[]> => {
    const family = familyOf(file.path);
    const sign = family && (only ?? family) === family && nameRulesOf(file.path).importLine;
    if (!sign || file.status === "deleted" || (file.status === "added" && isVendored(file.path))) return [];
    const added = change.changed(file, "new");
    const hasMoved = folderOf(file.path) !== folderOf(file.oldPath);
    if (!hasMoved && ![...added.values()].some((line) => line.length <= MAX_LINE && sign.test(line)))
      return [];
    const module = await project.module("new", file.path);
    if (!module) {
      const { skipped } = await change.source(file, "new");
      if (skipped) change.limited(file, "its imports were not checked");
      return [];
    }
    const isTouched = ({ line, endLine }: Import) =>
      module.source.lines.slice(line - 1, endLine).some((_, at) => added.has(line + at));
    const imports = module.imports.filter((each) => !each.guarded && (hasMoved || isTouched(each)));
    const before = async () =>
      file.status === "added" ? [] : ((await project.module("old", file.oldPath))?.imports ?? []);
    return [{ file, module, imports, before }];
  });
  return (await Promise.all(importers)).flat();
}

/** The line of an import that holds a word. */
export function lineOf({ source }: Module, { line, endLine }: Import, word: string): number {
  const offset = source.lines.slice(line - 1, endLine).findIndex((text) => mentions(text, word));
  return line + Math.max(0, offset);
}

/** Whether a failure of the import is caught. An import that is only conditional still fails when it runs. */
export function isCaught({ source }: Module, { guarded, line }: Import): boolean {
  if (!guarded) return false;
  const column = Math.max(0, source.lines[line - 1]?.search(/\S/) ?? 0);
  let node = source.root?.descendantForPosition({ row: line - 1, column }) ?? null;
  for (let depth = 0; node && depth < MAX_DEPTH; node = node.parent, depth++)
    if (/^(?:try_statement|with_statement|begin|rescue_modifier)$/.test(node.type)) return true;
  return /\b(?:try|rescue|_exists|is_file|__has_include)\b|exist/i.test(
    source.code.slice(Math.max(0, line - 3), line).join("\n"),
  );
}

/** Whether the author expects the import to fail, or a test mocks it. */
export function isExcused({ source }: Module, { line, specifier }: Import): boolean {
  const around = source.lines.slice(Math.max(0, line - 3), line).map((text) => text.slice(0, MAX_LINE));
  return (
    /@ts-(?:expect-error|ignore)|\b(?:raises|assertRaises\w*|assert_raises?|throws|toThrow\w*|rejects|suppress)\b|\.catch\(/.test(
      around.join("\n"),
    ) ||
    /^\/\/go:build (?:ignore|tools)/m.test(source.text) ||
    (source.text.includes("virtual: true") && source.text.includes(specifier))
  );
}
