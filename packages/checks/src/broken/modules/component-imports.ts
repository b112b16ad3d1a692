import type { Import, SourceFile } from "@vetdiff/syntax";
import { MAX_LINE } from "../words.js";

const STATEMENT = /^\s*import (type )?(?:([\w\s,{}*$]+) from )?["']([^"']+)["']/;
const MAX_STATEMENT_LINES = 30;

/** The static imports of a Vue, Svelte or Astro file, for which there is no grammar. */
export function componentImports({ code, lines }: SourceFile): Import[] {
  let inScript = false;
  return code.flatMap((text, at): Import[] => {
    if (text.startsWith("<script") || (at === 0 && text === "---")) inScript = true;
    else if (text.includes("</script") || text === "---") inScript = false;
    if (!inScript || !text.trimStart().startsWith("import ")) return [];
    const statement = lines.slice(at, at + MAX_STATEMENT_LINES).map((line) => line.slice(0, MAX_LINE));
    const [whole, type, clause = "", specifier] = STATEMENT.exec(statement.join("\n")) ?? [];
    if (!whole || !specifier) return [];
    const names = (clause.split(/[{}]/)[1] ?? "").split(",").flatMap((entry) => {
      const [imported, , local] = entry
        .trim()
        .replace(/^type\s+/, "")
        .split(/\s+/);
      return imported ? [{ imported, local: local ?? imported }] : [];
    });
    const endLine = at + whole.split("\n").length;
    return [{ specifier, names, kind: "static", typeOnly: !!type, guarded: false, line: at + 1, endLine }];
  });
}
