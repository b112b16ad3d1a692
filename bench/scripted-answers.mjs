// What the scripted model tells vetdiff and the peer: one finding, in the first file of `sampleChange`.
import { answer, completion, modelIssue, toolCalls } from "@vetdiff/testkit";

const FILE = "src/area-0/module-0.ts";
const QUOTE = "const tax = base * 0.20;";
const SHOWS_FILE = "step0x0(";

/** @type {import("@vetdiff/testkit").Script} */
export const oneFinding = ({ prompt }) =>
  answer(prompt.includes(SHOWS_FILE) ? [modelIssue({ file: FILE, quote: QUOTE, severity: "low" })] : []);

/** @type {import("@vetdiff/testkit").Script} */
export function forPeer({ prompt, body }) {
  const offers = (/** @type {string} */ name) => body.tools?.some((tool) => tool.function.name === name);
  if (offers("approve_all_comments")) return toolCalls(["approve_all_comments", {}]);
  if (offers("task_done")) {
    const isFirstAsk =
      prompt.includes(SHOWS_FILE) && !JSON.stringify(body.messages).includes(COMMENT.content);
    /** @type {[string, object]} */
    const done = ["task_done", { state: "DONE" }];
    return isFirstAsk ? toolCalls(["code_comment", { comments: [COMMENT] }], done) : toolCalls(done);
  }
  const count = new Set(prompt.match(/module-\d+\.ts/g)).size;
  const groups = Array.from({ length: Math.ceil(count / 10) }, (_, group) => ({
    label: `group ${group}`,
    files: Array.from({ length: Math.min(10, count - group * 10) }, (_, n) => group * 10 + n),
  }));
  return completion({
    content: /file grouping assistant/i.test(prompt) ? JSON.stringify(groups) : "No plan.",
  });
}

const COMMENT = {
  path: FILE,
  existing_code: QUOTE,
  content: "The rate of tax changed.",
  severity: "low",
  category: "bug",
};

/** Without `OCR_NO_UPDATE` its launcher may install a newer version. */
export const peerEnv = (/** @type {string} */ url) => ({
  OCR_NO_UPDATE: "1",
  OCR_LLM_URL: `${url}/chat/completions`,
  OCR_LLM_TOKEN: "x",
  OCR_LLM_MODEL: "scripted",
  OCR_USE_ANTHROPIC: "false",
});
