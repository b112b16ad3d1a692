import type { SearchHit } from "@vetdiff/core";
import { escapeRegExp, folderOf } from "@vetdiff/utils";
import { countsAsUser, type Module } from "../modules/project.js";
import { stemOf, type Use } from "../words.js";
import { usesInOwnFile } from "./bare-names.js";
import { importedUses } from "./imported-names.js";
import { memberUses } from "./members.js";
import { type Mentions, nearestFirst } from "./mentions.js";
import type { Removal } from "./removals.js";
import { sharedUses } from "./shared-names.js";
import { isSupplied, ownerOf, wasOverrideOrPolyfill } from "./suppliers.js";

const MAX_USERS = 40;
const ENOUGH = 4;

/** What to search the tree for. Null when only the file itself could use the name. */
export function wordFor({ name, rules, owner, wasExported, file }: Removal): string | null {
  if (owner === null && rules.scope === "module" && !wasExported) return null;
  return name === "default" ? stemOf(file.oldPath) : name;
}

/** The places in the new tree that still need what was removed. */
export async function usesOf(found: Mentions, removal: Removal): Promise<Use[]> {
  const { project, family, rules, file, name, owner, definition } = removal;
  const word = wordFor(removal);
  const hits = word === null ? [] : found.of(word, family);
  const own = file.status === "deleted" ? null : await project.module("new", file.path);
  const gather = (among: SearchHit[], usesIn: (user: Module) => Use[] | Promise<Use[]>) =>
    gatherUses(found, removal, among, usesIn);
  if (owner === null && rules.scope === "module") {
    const taking = new RegExp(
      `\\b(?:import|export|require|from|use)\\b|[.:]${escapeRegExp(name)}\\b|^[\\w$\\s,:{}]+$`,
    );
    const others = hits.filter(
      ({ path, text }) =>
        path !== file.path &&
        (taking.test(text) || (rules.wildcardImports && folderOf(path).startsWith(folderOf(file.path)))),
    );
    const inOwn = own && name !== "default" ? await usesInOwnFile(removal, own) : [];
    return [...inOwn, ...(await gather(others, (user) => importedUses(removal, user)))];
  }
  if (hits.length === 0 || wasOverrideOrPolyfill(removal)) return [];
  if (owner !== null) {
    const facts = await ownerOf(found, removal, hits, own);
    if (!facts) return [];
    const near = facts.hasNamesakes ? await nearOwner(removal, hits) : hits;
    const uses = await gather(near, (user) => memberUses(removal, facts, user));
    return facts.mayHaveGained ? uses.map((use) => ({ ...use, sure: false })) : uses;
  }
  if (await isSupplied(found, removal, hits)) return [];
  const isFileLocal =
    rules.scope === "headers" &&
    /\.c\w*$/.test(file.oldPath) &&
    (!definition?.exported || definition.kind === "macro");
  const inScope = ({ path, text }: SearchHit) =>
    isFileLocal
      ? path === file.path
      : rules.scope !== "folder" || folderOf(path) === folderOf(file.oldPath) || text.includes(`.${name}`);
  return gather(hits.filter(inScope), (user) => sharedUses(removal, user));
}

/** When other types have a member of the same name, only a file that names the owner or its module can show which is meant. */
async function nearOwner({ project, owner, file }: Removal, hits: SearchHit[]): Promise<SearchHit[]> {
  const texts = await Promise.all(hits.map(({ path }) => project.text("new", path)));
  return hits.filter((_, at) => [owner ?? "", stemOf(file.path)].some((word) => texts[at]?.includes(word)));
}

async function gatherUses(
  found: Mentions,
  { file }: Removal,
  hits: SearchHit[],
  usesIn: (user: Module) => Use[] | Promise<Use[]>,
) {
  const paths = nearestFirst(hits, file.oldPath).filter((path) => countsAsUser(path, file.oldPath));
  const uses: Use[] = [];
  for (const path of paths.slice(0, MAX_USERS)) {
    const user = await found.open(path, file);
    if (user) uses.push(...(await usesIn(user)).slice(0, 100));
    if (uses.filter(({ sure }) => sure).length >= ENOUGH) break;
  }
  if (paths.length > MAX_USERS && !uses.some(({ sure }) => sure)) found.limit(file);
  return uses;
}
