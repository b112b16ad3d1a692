import {
  covers,
  type Definition,
  isCallable,
  isUse,
  nameRulesOf,
  outlineOf,
  type Reference,
  type SourceFile,
} from "@vetdiff/syntax";
import { folderOf, groupBy } from "@vetdiff/utils";
import {
  definitionAround,
  functionAround,
  lineNumbersIn,
  textOfRange,
  wholeOf,
  windowIn,
} from "../blocks.js";
import { signatureOf } from "../excerpts.js";
import { bindingOf } from "../find/imported.js";
import { lookUp } from "../find/lookup.js";
import { definitionScore, indexOfWord, isCommon, isDistinctive, wordsIn } from "../find/names.js";
import { isSameFamily, type NameScope } from "../find/scope.js";
import { localOf } from "../find/types.js";
import { isTest, nearness, topicOf } from "../paths.js";
import type { TreeReader } from "../tree-reader.js";
import { isCommentOnly } from "./enclosing.js";
import type { ChangedFile, ShownLines, Snippet } from "./model.js";

const VALUE = { gone: 1.2, signature: 0.9, body: 0.4, added: 0.3 };
const MAX = { names: 200, files: 5, perFile: 2, testSize: 900 };

export interface ChangedName {
  subject: ChangedFile;
  definition: Definition;
  value: number;
}

/** The definitions that a file's diff changes or takes away. */
export async function changedNames(subject: ChangedFile, old: TreeReader): Promise<ChangedName[]> {
  const { source, added, touched, removed, file } = subject;
  const names: ChangedName[] = [];
  const removedWords = new Set(removed.flatMap(({ text }) => wordsIn(text)));
  const inCode = touched.filter((line) => !isCommentOnly(subject, line));
  if (source)
    for (const definition of new Set(inCode.flatMap((line) => definitionAround(source, line) ?? []))) {
      const isNew = added.has(definition.nameLine) && !removedWords.has(definition.name);
      const inHead = signatureOf(source, definition).some((line) => added.has(line));
      if (definition.kind === "class" && !inHead) continue;
      names.push({ subject, definition, value: isNew ? VALUE.added : inHead ? VALUE.signature : VALUE.body });
    }
  // Parsing the old side is worth it only if a definition may have gone.
  const kept = new Set([...added].flatMap((line) => wordsIn(source?.lines[line - 1] ?? "")));
  const mayDefine = (text: string) =>
    wordsIn(text).some((word) => !kept.has(word) && definitionScore(text, word));
  const before = removed.some(({ text }) => mayDefine(text)) ? await old.source(file.oldPath) : null;
  const keyOf = ({ parent, name }: Definition) => `${parent} ${name}`;
  const now = new Set(source ? outlineOf(source).definitions.map(keyOf) : []);
  const lines = new Set(removed.map((line) => line.old));
  for (const definition of before ? outlineOf(before).definitions : [])
    if (lines.has(definition.nameLine) && !now.has(keyOf(definition)))
      names.push({ subject, definition, value: VALUE.gone });
  return names.filter(
    ({ definition: { name } }) => !isCommon(name) && !/^(?:default|constructor)$/.test(name),
  );
}

/** The places that use those definitions, tests among them. */
export async function offerCallers(
  scope: NameScope,
  names: ChangedName[],
  shown: ShownLines,
  effort: number,
) {
  const mayParseMore = scope.allowance(effort);
  for (const changed of names.slice(0, MAX.names)) {
    const { subject, definition } = changed;
    const { path } = subject.file;
    const hits = scope.mentions
      .of(definition.name)
      .filter((hit) => isSameFamily(hit.path, path) && !shown.get(hit.path)?.has(hit.line))
      .filter((hit) => hit.path === path || definition.exported);
    const rank = (other: string) => nearness(other, path) + (topicOf(other) === topicOf(path) ? 5 : 0);
    const files = [...groupBy(hits, (hit) => hit.path).keys()].sort((a, b) => rank(b) - rank(a));
    const tests = files.filter(isTest).slice(0, 2);
    for (const group of [files.filter((each) => !isTest(each)).slice(0, MAX.files), tests]) {
      let count = 0;
      for (const other of group) {
        if (other !== path && changed.value !== VALUE.gone && !mayParseMore()) continue;
        const source = await scope.open(other);
        if (!source) continue;
        const isUnseen = (line: number) => !shown.get(other)?.has(line);
        for (const line of await sitesIn(scope, source, changed, isUnseen))
          subject.snippets.push(siteSnippet(changed, source, line, count++));
      }
    }
  }
}

/**
 * The uses that another file's diff shows. They add nothing to this request, but the review of a definition
 * relies on them, and a later request without that diff has to show them.
 */
export async function offerChangedCallers(
  scope: NameScope,
  names: ChangedName[],
  subjects: readonly ChangedFile[],
) {
  for (const changed of names.slice(0, MAX.names).filter(({ definition }) => definition.exported))
    for (const { source, shown, file } of subjects) {
      if (!source || file === changed.subject.file || !isSameFamily(file.path, changed.subject.file.path))
        continue;
      for (const line of await sitesIn(scope, source, changed, (line) => shown.has(line))) {
        const site = siteSnippet(changed, source, line, 0);
        changed.subject.snippets.push({ ...site, lines: site.lines.filter((each) => shown.has(each)) });
      }
    }
}

async function sitesIn(
  scope: NameScope,
  source: SourceFile,
  changed: ChangedName,
  isWanted: (line: number) => boolean,
) {
  const { definition, subject, value } = changed;
  const lines = new Set<number>();
  const isOutside = (line: number) =>
    source !== subject.source || value === VALUE.gone || !covers(definition, line);
  const named = scope.referencesIn(source).get(definition.name) ?? [];
  const references = named.filter((each) => isUse(each) && isWanted(each.line) && isOutside(each.line));
  for (const reference of references.slice(0, 8))
    if (lines.size < MAX.perFile && (await refersTo(scope, source, reference, changed)))
      lines.add(reference.line);
  return lines;
}

async function refersTo(scope: NameScope, source: SourceFile, reference: Reference, changed: ChangedName) {
  const { definition, subject, value } = changed;
  const { path } = subject.file;
  const { name, qualifier, line } = reference;
  const found = await lookUp(scope, source, reference);
  const isSame = (each: (typeof found)[number]) =>
    each.definition.parent === definition.parent &&
    (each.source.path === path ||
      (nameRulesOf(each.source.path).separateBodies && topicOf(each.source.path) === topicOf(path)));
  if (found.length > 0) return found.some(isSame);
  if (qualifier === null && localOf(scope, source, name, line)) return false;
  if (definition.parent !== null) {
    const knowsOwner = indexOfWord(source.text, definition.parent) >= 0;
    return value === VALUE.gone ? knowsOwner || isDistinctive(name) : knowsOwner && isDistinctive(name);
  }
  // What went away cannot be looked up, so it is enough that the file would have seen it.
  if (value !== VALUE.gone) return false;
  if (source.path === path) return qualifier === null;
  const binding = bindingOf(source, qualifier ?? name);
  const rules = nameRulesOf(source.path);
  if (!binding && rules.scope === "folder")
    return qualifier === null && folderOf(source.path) === folderOf(path);
  if (!binding) return qualifier === null && rules.scope !== "module";
  return (await scope.resolve(source, binding.request)).kind !== "package";
}

function siteSnippet(
  { definition, value }: ChangedName,
  source: SourceFile,
  line: number,
  rank: number,
): Snippet {
  const around = functionAround(source, line);
  const inTest = isTest(source.path);
  const isSmall = around && textOfRange(source, around).length <= (inTest ? MAX.testSize : 300);
  const near = around ? windowIn(around, line, 2, 4) : windowIn(wholeOf(source), line, 0, 1);
  const head = around ? signatureOf(source, around).slice(0, 4) : [];
  return {
    source,
    lines: isSmall ? lineNumbersIn(around) : [...head, ...near],
    note: [inTest ? "tests" : isCallable(definition) ? "calls" : "uses", definition.name],
    value: value / (1 + rank / 2),
  };
}
