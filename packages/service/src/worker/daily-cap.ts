import { setTimeout as sleep } from "node:timers/promises";
import { type Model, type ModelRequest, VetdiffError } from "@vetdiff/core";
import type { Context } from "../context.js";
import { tokenTallies } from "../tallies.js";

export const OVER_CAP = {
  message: "The daily token cap is reached.",
  hint: "After midnight UTC, push or comment /vetdiff review",
};

const OUTPUT = { max: 16_000, min: 256 };
// Fewer than a typical token has, so that a prompt is seldom larger than its estimate.
const BYTES_PER_TOKEN = 3;
// What a killed worker had set aside is never given back.
const WAIT_MS = 120_000;

/** Sets aside the most that each request can cost before it is sent, so that all workers together stay within the cap. */
export function withinDailyCap(context: Pick<Context, "queue" | "limits" | "log">, model: Model): Model {
  return {
    id: model.id,
    async complete(request) {
      const { messages, answer, tools, signal, maxOutputTokens: wanted = OUTPUT.max } = request;
      const input = estimate(JSON.stringify({ messages, answer, tools }));
      const { output, settle } = await reserve(context, { input, wanted }, signal);
      let used = 0;
      try {
        const reply = await model.complete({ ...request, maxOutputTokens: output });
        used = reply.usage
          ? reply.usage.inputTokens + reply.usage.outputTokens
          : input + estimate(reply.text);
        if (reply.stopped === "cut_off" && output < wanted) throw overCap();
        return reply;
      } finally {
        // An aborted request reports no usage, but its input is still billed.
        await settle(used || (signal.aborted ? input : 0));
      }
    },
  };
}

async function reserve(
  { queue, limits, log }: Parameters<typeof withinDailyCap>[0],
  { input, wanted }: { input: number; wanted: number },
  signal: ModelRequest["signal"],
): Promise<{ output: number; settle(used: number): Promise<unknown> }> {
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; ) {
    const { spent, claimed } = tokenTallies();
    const output = Math.min(wanted, limits.daily - (await queue.tally(spent, 0)) - input);
    if (output < Math.min(wanted, OUTPUT.min)) break;
    const most = input + output;
    if ((await queue.tally(claimed, most)) <= limits.daily) {
      const settle = (used: number) =>
        Promise.all([queue.tally(spent, used), queue.tally(claimed, used - most)]).catch(() =>
          log("warn", "tokens_not_counted", { tokens: used }),
        );
      return { output, settle };
    }
    // Requests that are under way have the rest, and will mostly use less.
    await queue.tally(claimed, -most);
    await sleep(100 + Math.random() * 400, undefined, { signal });
  }
  throw overCap();
}

function estimate(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

function overCap(): VetdiffError {
  return new VetdiffError("QUOTA_EXCEEDED", OVER_CAP.message, { hint: OVER_CAP.hint });
}
