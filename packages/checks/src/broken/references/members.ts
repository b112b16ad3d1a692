import type { Reference } from "@vetdiff/syntax";
import { covers, isCallable, isUse } from "@vetdiff/syntax";
import { folderOf } from "@vetdiff/utils";
import { codeAt } from "../modules/bindings.js";
import type { Module } from "../modules/project.js";
import { mentions, type Use, usesAt } from "../words.js";
import { headerOf } from "./bases.js";
import { instanceOf, type Owner } from "./instances.js";
import { SELF } from "./receivers.js";
import type { Removal } from "./removals.js";
import { hasGlobalFunctions, isCommonMember, isDistinctive } from "./vocabulary.js";

const STATIC_IMPORT = /^(?:import static [\w.]{1,300}\*|[ \t]{0,8}using static )/m;

/** The uses of a removed method, field or constant. */
export async function memberUses(removal: Removal, facts: Owner, user: Module): Promise<Use[]> {
  const { inherits, hasNamesakes } = facts;
  const { name, owner, rules, file, definition } = removal;
  if (!owner || !definition) return [];
  const named = user.references.filter((each) => each.name === name);
  const isMethod = isCallable(definition);
  const isValue = isMethod || definition.kind === "field" || definition.kind === "variable";
  const importsStatics = STATIC_IMPORT.test(user.source.text);
  const isOwnFile = user.path === file.path;
  const hasLocal = named.some(({ role }) => role === "binding") && !(isMethod && rules.methodsOnly);
  const importsIt = user.imports.some(({ names }) => names.some(({ local }) => local === name));
  const seesMembers = !!rules.implicitThis && !hasLocal && !importsIt;
  const isOtherType = !isOwnFile && hasAnotherOwner(removal, user);
  const isPrivate = /\bprivate\b/.test(headerOf(definition)) && !hasNamesakes && !isCommonMember(name);
  const isRelated =
    isOwnFile || mentions(user.source.text, owner) || folderOf(user.path) === folderOf(file.path);
  const isUnique = !hasNamesakes && !isCommonMember(name);
  const isLikely = isUnique && (isDistinctive(name) || (isRelated && name.length > 3));
  function isOnOwner({ qualifier, line }: Reference): boolean {
    if (qualifier === owner) return !isOtherType;
    if (!isOwnFile || !(qualifier === null ? seesMembers : SELF.includes(qualifier))) return false;
    const around = user.definitions.findLast(
      (each) => covers(each, line) && each.kind !== "field" && each.kind !== "variable",
    );
    return around?.parent === owner || around?.name === owner;
  }
  const imported = user.imports.filter(
    ({ specifier, names }) =>
      rules.importsMembers &&
      specifier === `${removal.before.namespace}.${owner}` &&
      names.some((each) => each.imported === name),
  );
  const uses = named.map(async (reference): Promise<Use[]> => {
    const { role, qualifier, line } = reference;
    const use = (sure: boolean) => usesAt(user, [line], sure);
    if (!isUse(reference) || (isMethod && rules.methodsOnly && role !== "call" && qualifier === null))
      return [];
    const text = codeAt(user, line);
    if (text.includes(`${name}?.`) || /\b(?:typeof|hasattr|respond_to\?|raises|undefined)/.test(text))
      return [];
    // A nested type may have moved out, and a member to a type whose statics are all imported.
    if (qualifier === null && hasNamesakes && (!isValue || importsStatics)) return [];
    if (isOnOwner(reference)) {
      // A bare call may also mean a global function, from any library.
      const isOpenScope = qualifier === null && hasGlobalFunctions(rules);
      if (!isOpenScope && (!inherits || isPrivate)) return use(true);
      return isUnique ? use(!inherits && isDistinctive(name) && !user.source.root?.hasError) : [];
    }
    const isCalled = role === "call" || (rules.callsWithoutBrackets && qualifier !== null);
    // Without static types, any code may add a field to an object.
    const isDeclared = isMethod ? isCalled || text.includes(`.${name}`) : isValue && rules.staticTypes;
    const isReachable =
      qualifier !== null ||
      (seesMembers && isCalled && !importsStatics && isUnique && rules.scope !== "headers");
    const instance =
      isDeclared && isReachable ? await instanceOf(removal, facts, user, reference) : "unknown";
    if (instance === "typed") return use(true);
    const isConstant = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name);
    if (!isLikely || (qualifier === null && !seesMembers) || (isMethod ? !isCalled : !isConstant)) return [];
    // What is called on another type's name or on an import is theirs.
    const isForeign =
      !!qualifier &&
      !SELF.includes(qualifier) &&
      (/^[A-Z][a-z]/.test(qualifier) || qualifier === "std" || isPackage(user, qualifier));
    // Nothing outside its type could have called a private member.
    const wasHidden =
      qualifier !== null &&
      (rules.isPrivate?.(definition, headerOf(definition)) ?? (rules.staticTypes && isPrivate));
    return isForeign || wasHidden || (!isRelated && isPrivate) ? [] : use(instance === "implied");
  });
  return [
    ...imported.map(({ line }) => ({ path: user.path, line, sure: !inherits })),
    ...(await Promise.all(uses)).flat(),
  ];
}

/** Whether the owner's name means some other type in this file. */
function hasAnotherOwner({ owner, rules, file, before }: Removal, user: Module): boolean {
  if (user.definitions.some(({ name, kind }) => name === owner && kind !== "module" && kind !== "method"))
    return rules.scope !== "global";
  const from = user.imports.find(({ names }) => names.some(({ local }) => local === owner))?.specifier;
  if (rules.scope === "package")
    return (
      (from?.replace(/^\\/, "") ?? user.namespace) !== before.namespace &&
      !user.imports.some(({ specifier }) => specifier === before.namespace)
    );
  if (from === undefined)
    return rules.scope === "folder" || (rules.scope === "module" && !rules.pathsNeedNoImport);
  return (
    !/^(?:\.|crate|super|[@~#]\/)/.test(from) &&
    !from.split(/\W+/).some((part) => part && mentions(file.path, part))
  );
}

function isPackage({ imports }: Module, qualifier: string): boolean {
  return imports.some(
    ({ specifier, names }) =>
      !specifier.startsWith(".") &&
      names.some(
        ({ local, imported }) => local === qualifier && (imported === "*" || imported === "default"),
      ),
  );
}
