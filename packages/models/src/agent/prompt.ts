import type { ModelRequest } from "@vetdiff/core";
import { plainMessages } from "../plain-messages.js";

const HEADINGS = {
  system: "Instructions",
  user: "Request",
  tool: "Request",
  assistant: "Your earlier reply",
};

/** The whole request as one text. It starts with a heading, so that nothing in it passes for a slash command. */
export function promptOf({ messages, answer }: ModelRequest): string {
  const form = [
    `You have no tools here, and cannot call ${answer.name} or any other function.`,
    "Reply with one JSON object and nothing else, in the shape of this JSON Schema:",
    JSON.stringify(answer.schema),
  ];
  const parts = plainMessages(messages).map(({ role, content }) => `=== ${HEADINGS[role]} ===\n${content}`);
  return `${[...parts, `=== How to answer ===\n${form.join("\n")}`].join("\n\n")}\n`;
}
