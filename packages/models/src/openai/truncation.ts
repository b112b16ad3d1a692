import { type Message, VetdiffError } from "@vetdiff/core";
import { fieldsOf, plural } from "@vetdiff/utils";
import { sumOf } from "../json.js";

// A smaller figure is a placeholder, or counts only what missed a cache: no context is that short.
const MIN_PLAUSIBLE_TOKENS = 256;
const MAX_CHARACTERS_PER_TOKEN = 6;

/** Some servers drop part of a long prompt and answer anyway. The only sign is the count that they report. */
export function throwIfTruncated(body: unknown, messages: Message[]): void {
  const usage = fieldsOf(fieldsOf(body).usage);
  const details = fieldsOf(usage.prompt_tokens_details);
  if (!(Number(usage.prompt_tokens) >= MIN_PLAUSIBLE_TOKENS)) return;
  // Servers differ on whether prompt_tokens includes cached ones. Adding them errs towards believing it.
  const read = sumOf([
    usage.prompt_tokens,
    details.cached_tokens,
    details.cache_write_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
  ]);
  const sent = fewestTokens(messages.map(({ content }) => content).join("\n"));
  if (read >= sent) return;
  const message = `The server cut the prompt short: it read ${plural(read, "token")} of at least ${plural(sent, "token")}.`;
  throw new VetdiffError("PROMPT_TOO_LONG", message, {
    hint: "Give the model a larger context. For Ollama, start the server with OLLAMA_CONTEXT_LENGTH=32768.",
  });
}

/** A lower bound on the number of tokens in the text, for any tokeniser. */
function fewestTokens(text: string): number {
  // Indentation, rules and other repeats cost next to nothing.
  const dense = text.replace(/\s+/g, " ").replace(/(.)\1{1,999}/g, "$1");
  // A token seldom spans two words, or a word and the punctuation that ends it.
  const pieces = dense.match(/[\p{L}\p{M}\p{N}]{1,16}|[^\p{L}\p{M}\p{N} ](?= )/gu)?.length ?? 0;
  return Math.floor(Math.min(pieces * 0.75, dense.length / MAX_CHARACTERS_PER_TOKEN));
}
