import type { FunctionSpec } from "@vetdiff/core";
import { strictObject } from "./answer-format.js";

const text = { type: "string" };
const line = { type: ["integer", "null"] };

/** What the model may call before it answers. */
export const TOOLS: readonly FunctionSpec[] = [
  {
    name: "read_file",
    description: "Read lines of a file, after the change (new) or before it (old).",
    schema: strictObject({
      path: text,
      side: { type: "string", enum: ["new", "old"] },
      line_start: line,
      line_end: line,
    }),
  },
  {
    name: "search",
    description: "Find the lines that hold an exact text, after the change.",
    schema: strictObject({ text, folder: { type: ["string", "null"] } }),
  },
  {
    name: "find_definition",
    description: "Show where a function, type or constant is defined.",
    schema: strictObject({ name: text }),
  },
];

export const TOOL_ADVICE =
  "If you are offered read_file, search and find_definition, use them to settle a suspicion that the code shown cannot, several calls at a time. Otherwise answer at once.";
