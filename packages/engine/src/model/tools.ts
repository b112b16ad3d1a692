import type { CodeContext } from "@vetdiff/context-builder";
import type { ToolCall } from "@vetdiff/core";
import { fieldsOf, hashOf, parseJson } from "@vetdiff/utils";
import { lineOf, textOf } from "./answer.js";

/** A call that a review made, with what is needed to tell whether it would still give the same. */
export interface ToolUse extends Pick<ToolCall, "name" | "input"> {
  maxBytes: number;
  hash: string;
}

export async function useTool(
  code: CodeContext,
  { name, input }: Pick<ToolCall, "name" | "input">,
  maxBytes: number,
): Promise<{ text: string; use: ToolUse }> {
  const text = await run(code, name, fieldsOf(parseJson(input)), maxBytes);
  // Code that has only moved is the same code.
  const hash = hashOf(text.replace(/^\d+(?= |$)|\r|^(?:That file has|Cut for length\. Read on) .*/gm, ""));
  return { text, use: { name, input, maxBytes, hash } };
}

function run(
  code: CodeContext,
  name: string,
  fields: Record<string, unknown>,
  maxBytes: number,
): Promise<string> | string {
  switch (name) {
    case "read_file": {
      const [from, to] = [fields.line_start ?? fields.start_line, fields.line_end ?? fields.end_line].map(
        (line) => lineOf(line) ?? undefined,
      );
      return code.readFile(
        { path: textOf(fields.path ?? fields.file), side: fields.side === "old" ? "old" : "new", from, to },
        maxBytes,
      );
    }
    case "search":
      return code.search(
        {
          text: textOf(fields.text ?? fields.query ?? fields.pattern),
          folder: textOf(fields.folder) || undefined,
        },
        maxBytes,
      );
    case "find_definition":
      return code.findDefinition({ name: textOf(fields.name ?? fields.symbol) }, maxBytes);
    default:
      return "There is no such tool. There are read_file, search and find_definition.";
  }
}
