import type { Definition, Reference } from "@vetdiff/syntax";
import { isTestFile } from "../../kit/paths.js";
import { isRebound } from "../modules/bindings.js";
import type { Module, Project } from "../modules/project.js";
import { mentions } from "../words.js";
import { hasMember, hierarchyOf, isFromLibrary } from "./inheritance.js";
import { receiverOf, typeOfExport } from "./receivers.js";
import type { Removal } from "./removals.js";
import { isCommonMember, isDistinctive, isUniversalMember } from "./vocabulary.js";

/** What is known of the type that lost a member. */
export interface Owner {
  /** Its declarations in the new tree. */
  types: Definition[];
  /** The file that lost the member. */
  text: string;
  /** Whether the type may get members from elsewhere: a base, a mixin, a generator or a catch-all. */
  inherits: boolean;
  /** Whether any other type has a member of this name. */
  hasNamesakes: boolean;
  /** Whether the same change may supply the member in a way that cannot be followed. */
  mayHaveGained: boolean;
}

/**
 * Whether a use such as `cart.total()` is on an instance of the type that lost the member.
 * - `typed`: the file gives the receiver that type, or a subtype, and no ancestor has the member.
 * - `implied`: the receiver's type is not written, but no library is likely to be meant.
 * - `unknown`: it may be anything.
 */
export async function instanceOf(
  removal: Removal,
  owner: Owner,
  user: Module,
  reference: Reference,
): Promise<"typed" | "implied" | "unknown"> {
  const { project, name, rules } = removal;
  if (owner.inherits || isUniversalMember(name)) return "unknown";
  const imported = await importedInstance(project, user, reference);
  const { type, origins } = imported ?? receiverOf(user, reference);
  const lineage = type === null ? null : await hierarchyOf(project).lineageOf(imported?.module ?? user, type);
  if (lineage) {
    const descends = lineage.some(({ definition }) => owner.types.includes(definition));
    // A library's trait or extension method may give any type a member with a common name.
    const mayBeExtended =
      rules.extensionMethods && isCommonMember(name) && /\bimpl\b.* for |\bLinq\b/.test(owner.text);
    return descends && !mayBeExtended && !lineage.some((each) => hasMember(each, name)) ? "typed" : "unknown";
  }
  if ((type !== null && type !== removal.owner) || reference.qualifier === null) return "unknown";
  for (const origin of origins) if (await isFromLibrary(project, user, origin)) return "unknown";
  return (await isImplied(removal, user, reference)) ? "implied" : "unknown";
}

/** The type of a receiver that another module creates and exports, as in `export default new Cart()`. */
async function importedInstance(project: Project, user: Module, { qualifier }: Reference) {
  for (const imported of isRebound(user, qualifier, user.imports) ? [] : user.imports) {
    const name = imported.names.find(({ local }) => local !== null && local === qualifier)?.imported;
    const target = name && (await project.targetOf("new", user.path, imported));
    const module = target ? await project.module("new", target) : null;
    const type = module && name ? typeOfExport(module, name) : null;
    if (module && type) return { module, type, origins: [] };
  }
  return null;
}

async function isImplied(removal: Removal, user: Module, { qualifier }: Reference) {
  const { project, name, rules, file } = removal;
  // A test double has the members of the library's type that it stands for.
  if (isTestFile(file.path) && user.path !== file.path) return false;
  const owner = removal.owner ?? "";
  const plain = (word: string) => word.replace(/[^a-z\d]/gi, "").toLowerCase();
  if (isDistinctive(name) || plain(qualifier?.split(/\.|->/).at(-1) ?? "") === plain(owner)) return true;
  const targets = await Promise.all(user.imports.map((each) => project.targetOf("new", user.path, each)));
  const knowsOwner = mentions(user.source.text, owner) || targets.includes(file.path);
  // Extensions and global names let a file use a library without importing it.
  const usesNoLibrary = !rules.extensionMethods && !rules.globalFallback && !targets.includes(null);
  return knowsOwner || usesNoLibrary;
}
