import type { Definition } from "@vetdiff/syntax";
import { familyOf, type Module } from "../modules/project.js";
import { MAX_LINE } from "../words.js";

const CATCH_ALL =
  /__getattr|__call\b|__callStatic|__get\b|method_missing|define_method|setattr\(|__dict__|Object\.assign\(this|new Proxy|impl\b.{0,80}\bDeref\b/;
// Bases from standard libraries that bring no members but those of every object.
const EMPTY_BASE =
  /^(?:\w+[.:]+)*(?:object|Object|ABC|ABCMeta|Generic|Protocol|Serializable|Cloneable|Comparable|Runnable|Closeable|AutoCloseable|IDisposable|IAsyncDisposable|IEquatable|IComparable)$/;
const NAME = /^[\w$.:\\]+$/;

/**
 * The types, mixins and traits from which a type gets members, as they are written: `["Base", "lib.Model"]`.
 * Null when it may get them in a way that cannot be followed, such as `__getattr__` or `extends mixin(Base)`.
 */
export function basesOf(module: Module, type: Definition): string[] | null {
  const bases = hasCatchAll(module) ? null : writtenBases(module, type);
  const names = bases?.map((base) => base.trim()).filter((base) => base && !EMPTY_BASE.test(base));
  return names?.every((name) => NAME.test(name)) ? names : null;
}

/** Whether a type in the file may answer to any name. */
export function hasCatchAll({ source }: Module): boolean {
  return CATCH_ALL.test(source.text);
}

function writtenBases({ path, source }: Module, type: Definition): string[] | null {
  const header = headerOf(type);
  const heading = withoutTypeArguments(header.slice(header.indexOf(type.name) + type.name.length));
  const listAfter = (pattern: RegExp) => pattern.exec(heading)?.[1]?.split(",") ?? [];
  const inBody = (pattern: RegExp) =>
    source.code
      .slice(type.nameLine - 1, type.endLine)
      .flatMap((line) => pattern.exec(line.slice(0, MAX_LINE))?.[1]?.split(",") ?? []);
  switch (familyOf(path)) {
    case "python":
      // A mixin's members may be those of whatever it is mixed with.
      return type.name.includes("Mixin")
        ? null
        : listAfter(/\((.*)\)/s).map((base) => base.replace("metaclass=", ""));
    case "javascript":
      // An alias or an object's type may be computed from others.
      if (!/\b(?:class|interface|enum)\b/.test(header) && type.body?.type !== "object_type") return null;
      return listAfter(/\bextends\b(.*?)(?:\bimplements\b|$)/s);
    case "ruby":
      return [
        ...(/<\s*([^\n;]+)/.exec(header)?.slice(1) ?? []),
        ...inBody(/^\s*(?:include|extend|prepend) (.*)/),
      ];
    case "php":
      if (/\btrait\b/.test(header)) return null;
      return [...listAfter(/\bextends\b(.*?)(?:\bimplements\b|$)/s), ...inBody(/(?:^|\{)\s*use ([^;{]*)/)];
    case "java":
      return heading.replace(/\(.*\)|\bpermits\b.*/gs, "").split(/\bextends\b|\bimplements\b|,/);
    case "go":
      return embeddedIn(type);
    case "rust":
      return /\btrait\b/.test(header) ? listAfter(/:(.*)/s) : [];
    default:
      // A generator may write another part of a partial class.
      if (/\bpartial\b/.test(header)) return null;
      return listAfter(/:(.*?)(?:\bwhere\b|$)/s).map((base) =>
        base.replace(/\b(?:public|protected|private|virtual)\b/g, ""),
      );
  }
}

/** Go's embedded fields. `type A B` has those of `B`. */
function embeddedIn({ node }: Definition): string[] | null {
  const type = node.childForFieldName("type");
  if (type?.type !== "struct_type")
    return /^(?:\[|map\[|func\(|string$|u?int\d*$)/.test(type?.text ?? "") ? [] : null;
  return type
    .descendantsOfType(["field_declaration"])
    .filter((field) => !field.childForFieldName("name"))
    .map((field) => withoutTypeArguments(field.childForFieldName("type")?.text ?? "?"));
}

function withoutTypeArguments(text: string): string {
  const shorter = text.replace(/<[^<>]*>|\[[^[\]]*\]/g, "");
  return shorter === text ? text : withoutTypeArguments(shorter);
}

/** A definition up to its body. */
export function headerOf({ node, body }: Definition): string {
  return node.text.slice(0, Math.min(MAX_LINE, body ? body.startIndex - node.startIndex : MAX_LINE));
}

export function isType({ kind }: Definition): boolean {
  return kind === "class" || kind === "type" || kind === "module";
}
