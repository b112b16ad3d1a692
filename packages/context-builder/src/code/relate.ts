import type { FileDiff } from "@vetdiff/core";
import { languageOf, nameRulesOf, outlineOf, type Resolver } from "@vetdiff/syntax";
import { folderOf, groupBy } from "@vetdiff/utils";
import { isSameFamily } from "./find/scope.js";
import { isTest, nearness, topicOf } from "./paths.js";
import type { TreeReader } from "./tree-reader.js";

// Without a bound, one module that all others import would make a single group of any change.
const MAX_GROUP = 12;
const MAX_PARSED = 300;

/** Joins files by their strongest ties first: a test or a header to its source, then imports, then packages. */
export async function relate(files: readonly FileDiff[], reader: TreeReader, resolver: Resolver) {
  const groups = new Map(files.map((file) => [file, [file]]));
  const join = (a: FileDiff, b: FileDiff | undefined) => {
    const [left, right] = [groups.get(a), b && groups.get(b)];
    if (!left || !right || left === right || left.length + right.length > MAX_GROUP) return;
    left.push(...right);
    for (const file of right) groups.set(file, left);
  };
  const topics = groupBy(files, ({ path }) => topicOf(path));
  for (const namesakes of topics.values())
    for (const file of namesakes) {
      const isPartner = ({ path }: FileDiff) =>
        path !== file.path &&
        (isTest(file.path) || /\.h\w*$/.test(file.path)) &&
        isSameFamily(path, file.path) &&
        !isTest(path);
      const rank = ({ path }: FileDiff) => nearness(path, file.path);
      join(file, namesakes.filter(isPartner).sort((a, b) => rank(b) - rank(a))[0]);
    }

  const code = files.filter(({ path }) => languageOf(path) !== null);
  const byPath = new Map(files.map((file) => [file.path, file]));
  const folders = groupBy(code, ({ path }) => folderOf(path));
  const parsed = code.length > 1 ? code.slice(0, MAX_PARSED) : [];
  const imported = await Promise.all(parsed.map(({ path }) => importsOf(path, reader, resolver)));
  for (const [at, file] of parsed.entries())
    for (const path of imported[at] ?? []) join(file, byPath.get(path) ?? folders.get(path)?.[0]);

  for (const siblings of folders.values())
    for (const [at, file] of siblings.entries())
      if (nameRulesOf(file.path).importsPackages) join(file, siblings[at - 1]);
  return [...groupBy(files, (file) => groups.get(file)).values()];
}

async function importsOf(path: string, reader: TreeReader, resolver: Resolver): Promise<string[]> {
  const source = await reader.source(path);
  const imports = source ? outlineOf(source).imports : [];
  const targets = await Promise.all(imports.map((request) => resolver.resolve(path, request)));
  return targets.flatMap((target) => (target.kind === "found" ? [target.path] : []));
}
