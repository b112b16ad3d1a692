import { setTimeout as pause } from "node:timers/promises";
import { isVetdiffError, throwIfAborted, VetdiffError } from "@vetdiff/core";
import type { IdeOptions } from "./options.js";

type Limits = Pick<IdeOptions, "timeout" | "signal">;

const POLL_MS = 50;
const DEFAULT_MS = 15_000;
/** A busy window gets this long to answer, however short the timeout is. */
const ANSWER_MS = 5_000;
const LONGEST_MS = 2 ** 31 - 1;

export function timeoutOf({ timeout = DEFAULT_MS }: Limits): number {
  if (timeout > 0) return Math.min(timeout, LONGEST_MS);
  throw new VetdiffError("INVALID_ARGUMENT", "The timeout is not a number above 0.", {
    hint: "Give it in milliseconds.",
  });
}

/** Calls `look` until it finds something. Null if the time runs out first. */
export async function poll<T>(
  limits: Limits,
  look: () => Promise<T | null | undefined | false>,
): Promise<T | null> {
  const deadline = performance.now() + timeoutOf(limits);
  for (;;) {
    throwIfAborted(limits.signal);
    const found = await look();
    if (found) return found;
    if (performance.now() >= deadline) return null;
    await pause(POLL_MS);
  }
}

/** Gives a call into a window a timeout, since a frozen window would never answer. */
export async function withTimeout<T>(limits: Limits, call: () => Promise<T>): Promise<T> {
  throwIfAborted(limits.signal);
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, ...(limits.signal ? [limits.signal] : [])]);
  const silence = pause(Math.max(timeoutOf(limits), ANSWER_MS), null, { signal }).then(() => {
    throw new VetdiffError("IDE_UNREACHABLE", "The IDE's window does not answer.", {
      hint: "Look whether it is frozen, or pass a longer --timeout.",
    });
  });
  try {
    return await Promise.race([silence, call()]);
  } catch (cause) {
    throwIfAborted(limits.signal);
    throw isVetdiffError(cause) ? cause : explain(cause);
  } finally {
    over.abort();
  }
}

function explain(cause: unknown): VetdiffError {
  const [reason = ""] = (cause instanceof Error ? cause.message : String(cause)).split("\n");
  const selector = /'(.*)' is not a valid selector/.exec(reason.replace(/^.* on '\w+': /, ""))?.[1];
  if (selector) {
    return new VetdiffError("INVALID_SETTINGS", `"${selector}" is not a CSS selector.`, {
      hint: "Mend it in your overrides. Playwright's additions, such as :has-text(), do not work there.",
      cause,
    });
  }
  return new VetdiffError("IDE_UNREACHABLE", `The IDE's window was lost: ${reason.replace(/\.?$/, ".")}`, {
    hint: "It may have been closed or reloaded. Look at it, then try again.",
    cause,
  });
}
