import type { Definition } from "@vetdiff/syntax";
import type { Module } from "../modules/project.js";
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

function writtenBases({ rules, source }: Module, type: Definition): string[] | null {
  const header = headerOf(type);
  const afterName = withoutTypeArguments(header.slice(header.indexOf(type.name) + type.name.length));
  const listIn = (text: string, pattern: RegExp) =>
    pattern.exec(text.slice(0, MAX_LINE))?.[1]?.split(",") ?? [];
  const listAfterName = (pattern: RegExp) => listIn(afterName, pattern);
  const listInBody = (pattern: RegExp) =>
    source.code.slice(type.nameLine - 1, type.endLine).flatMap((line) => listIn(line, pattern));
  return rules.bases?.({ type, header, afterName, listAfterName, listInBody }) ?? null;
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
