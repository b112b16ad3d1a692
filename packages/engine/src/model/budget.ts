import { type Usage, VetdiffError } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";

// Reasoning models think inside their output allowance, so it is generous.
const OUTPUT_ALLOWANCE = 16_000;
const MIN_OUTPUT = 256;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3.5);
}

/** Keeps a review within its tokens. Requests run together only while their worst case fits. */
export class TokenBudget {
  #reserved = 0;
  readonly #running = new Set<Promise<unknown>>();

  constructor(
    private readonly limit: number | undefined,
    private readonly usage: Usage,
  ) {}

  /** Runs `request`, which must add what it used to `usage` before it settles. */
  async spend<T>(inputTokens: number, request: (maxOutputTokens?: number) => Promise<T>): Promise<T> {
    const { limit, usage } = this;
    if (limit === undefined) return request();
    const left = () => limit - usage.input_tokens - usage.output_tokens - this.#reserved - inputTokens;
    while (left() < OUTPUT_ALLOWANCE && this.#running.size > 0) await Promise.race(this.#running);
    const output = Math.min(left(), OUTPUT_ALLOWANCE);
    if (output < MIN_OUTPUT) throw this.exceeded();

    this.#reserved += inputTokens + output;
    const result = request(output);
    const settled: Promise<unknown> = Promise.allSettled([result]).then(() => {
      this.#reserved -= inputTokens + output;
      this.#running.delete(settled);
    });
    this.#running.add(settled);
    return result;
  }

  /** Whether the budget gave a request less than the usual output allowance. */
  didLimit(maxOutputTokens: number | undefined): boolean {
    return maxOutputTokens !== undefined && maxOutputTokens < OUTPUT_ALLOWANCE;
  }

  exceeded(): VetdiffError {
    const message = `The budget of ${plural(this.limit ?? 0, "token")} does not cover this request.`;
    return new VetdiffError("TOKEN_BUDGET_EXCEEDED", message, {
      hint: "Raise --max-tokens, or review less at once with --files or fewer lenses.",
    });
  }
}
