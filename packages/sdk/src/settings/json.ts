import type { ValueNode } from "@humanwhocodes/momoa";
import { isVetdiffError } from "@vetdiff/core";
import { isRecord } from "@vetdiff/utils";
import { invalid } from "./faults.js";

/** Reads JSON that may have comments and trailing commas. Text with nothing in it gives undefined. */
export async function parseJson(text: string, origin: string): Promise<unknown> {
  if (text === "") return undefined;
  const { parse, tokenize } = await import("@humanwhocodes/momoa");
  try {
    if (tokenize(text, { mode: "jsonc" }).every((token) => token.type.endsWith("Comment"))) return undefined;
    return toValue(parse(text, { mode: "jsonc", allowTrailingCommas: true }).body, origin);
  } catch (error) {
    if (isVetdiffError(error)) throw error;
    // The parser's own message quotes the text, which may be a key, so it is not kept even as the cause.
    const place = isRecord(error) && error.line ? ` at line ${error.line}, column ${error.column}` : "";
    const hint =
      "Look there and just before it for a missing comma or bracket, or text without double quotes.";
    throw invalid(`${origin} is not valid JSON${place}.`, hint);
  }
}

function toValue(node: ValueNode, origin: string): unknown {
  if (node.type === "Array") return node.elements.map((element) => toValue(element.value, origin));
  if (node.type !== "Object") return "value" in node ? node.value : null;
  const members = new Map<string, unknown>();
  for (const { name, value, loc } of node.members) {
    const key = name.type === "String" ? name.value : name.name;
    const place = `at line ${loc.start.line}`;
    if (members.has(key))
      throw invalid(`${origin} sets "${key}" a second time ${place}.`, "Keep one of the two.");
    members.set(key, toValue(value, origin));
  }
  return Object.fromEntries(members);
}
