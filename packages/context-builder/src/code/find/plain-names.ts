import { outlineOf, type SourceFile } from "@vetdiff/syntax";
import { folderOf } from "@vetdiff/utils";
import { isType } from "../blocks.js";
import { topicOf } from "../paths.js";
import { bindingOf, fromWildcards, importedAs, inFirstFile } from "./imported.js";
import type { Found, Scope } from "./scope.js";

/** What a name means in a file when it is neither a local nor a member. */
export async function findPlainName(scope: Scope, source: SourceFile, name: string): Promise<Found[]> {
  const own = scope.definedIn(source, name).filter(isFree);
  const isC = source.language === "c" || source.language === "cpp";
  if (own.length > 0 && !(isC && own.every(isPrototype))) return own;
  const binding = bindingOf(source, name);
  if (binding) return importedAs(scope, source, binding);
  switch (source.language) {
    case "python":
      return fromWildcards(scope, source, name);
    case "rust": {
      const found = await fromWildcards(scope, source, name);
      if (found.length > 0 || !source.text.includes(`${name}!`)) return found;
      return inFirstFile(
        (await scope.anywhere(name, source)).filter((each) => each.definition.kind === "macro"),
      );
    }
    case "go": {
      const only = (path: string) => folderOf(path) === folderOf(source.path);
      return (await scope.anywhere(name, source, { only })).filter(({ definition }) => !definition.parent);
    }
    case "c":
    case "cpp":
      return findInC(scope, source, name);
    case "java":
    case "csharp":
    case "php":
    case "ruby": {
      if (source.language === "java" && !/^[A-Z]/.test(name)) return [];
      const namesakes = (await scope.anywhere(name, source)).filter(
        (each) => isFree(each) && (each.definition.parent === null || source.language === "ruby"),
      );
      const visible = namesakes.filter((each) => sees(source, each.source));
      // C# has global usings, which another file holds.
      return inFirstFile(source.language === "csharp" && namesakes.length === 1 ? namesakes : visible);
    }
    default:
      return [];
  }
}

/** Whether a definition can be named with no receiver. */
function isFree({ source, definition }: Found): boolean {
  const { kind, parent } = definition;
  // Many C++ classes have an alias of one name, such as `value_type`.
  const isMemberAlias = source.language === "cpp" && kind === "type" && definition.body === null;
  if (isMemberAlias && outlineOf(source).definitions.some((each) => each.name === parent && isType(each)))
    return false;
  if (kind === "module") return source.language === "ruby";
  if (parent === null || isType(definition) || (kind !== "method" && kind !== "field")) return true;
  return definition.node.type === "enumerator" || (source.language === "ruby" && kind === "field");
}

function isPrototype({ definition }: Found): boolean {
  return definition.kind === "function" && definition.body === null;
}

/** A declaration and its implementation, from the included headers and their sources before any others. */
async function findInC(scope: Scope, source: SourceFile, name: string): Promise<Found[]> {
  const topics = outlineOf(source).imports.map(({ specifier }) => topicOf(specifier));
  const found = (await scope.anywhere(name, source, { topics })).filter(
    (each) => isFree(each) && each.definition.exported,
  );
  const declared = inFirstFile(found.filter(isPrototype));
  return [...inFirstFile(found.filter((each) => !isPrototype(each))), ...declared];
}

function sees(source: SourceFile, other: SourceFile): boolean {
  const [{ namespace: own, imports }, { namespace }] = [outlineOf(source), outlineOf(other)];
  if (namespace === own || (namespace === null && source.language !== "java")) return true;
  if (source.language === "csharp" && own?.startsWith(`${namespace}.`)) return true;
  return imports.some(
    ({ specifier, names }) => specifier === namespace && names.every(({ local }) => local === null),
  );
}
