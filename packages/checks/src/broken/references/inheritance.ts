import type { Definition } from "@vetdiff/syntax";
import type { Module } from "../modules/project.js";
import { MAX_LINE } from "../words.js";
import type { Removal } from "./removals.js";

const CATCH_ALL =
  /__getattr__|__call\b|__callStatic|__get\b|method_missing|setattr\(|Object\.assign\(this|new Proxy|impl\b.{0,80}\bDeref\b/;

/** Whether the type that lost a member may get one of that name from elsewhere. */
export function inheritsIn(own: Module | null, { owner, family }: Removal): boolean {
  const types =
    own?.definitions.filter(({ name, kind }) => name === owner && kind !== "method" && kind !== "function") ??
    [];
  if (!own || types.length === 0 || CATCH_ALL.test(own.source.text)) return true;
  return types.some((type) => {
    const header = headerOf(type);
    const body = own.source.code
      .slice(type.nameLine, type.endLine)
      .map((line) => line.slice(0, MAX_LINE).trim());
    if (family === "go")
      return (
        !type.node.text.includes("struct") ||
        body.some((line) => /^\*?[\w.]+(?:\[.*\])?(?: +`.*)?$/.test(line))
      );
    if (family === "rust") return false;
    if (family === "python") return /\((?!(?:object)?\))/.test(header) || /Mixin|Base/.test(type.name);
    if (family === "ruby")
      return (
        type.kind === "module" ||
        header.includes("<") ||
        body.some((line) => /^(?:include|extend|prepend) /.test(line))
      );
    if (family === "javascript")
      return type.kind !== "class" && type.kind !== "type"
        ? true
        : /\bextends\b/.test(header.replace(/<.*>/, ""));
    return (
      /\b(?:extends|implements|partial|trait|record)\b|:/.test(header) ||
      (family === "php" && body.some((line) => line.startsWith("use ")))
    );
  });
}

export function headerOf({ node, body }: Definition): string {
  return node.text.slice(0, Math.min(MAX_LINE, body ? body.startIndex - node.startIndex : MAX_LINE));
}
