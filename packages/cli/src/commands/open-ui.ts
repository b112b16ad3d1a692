import { VetdiffError } from "@vetdiff/core";
import { runUi, type UiOptions } from "@vetdiff/tui";
import { EXIT, exitCodeOf, type Host, print, styleOf } from "../host.js";

const INTERRUPTED = 130;

export async function openUi(host: Host, options: Omit<UiOptions, "stdin" | "stdout">): Promise<number> {
  // Closing the interface first lets a crash be reported on the ordinary screen, where it can be read.
  const crash = new AbortController();
  process.once("uncaughtExceptionMonitor", () => crash.abort());
  const { review, error, interrupted } = await runUi({
    ...options,
    stdin: host.stdin(),
    stdout: host.stdout,
    color: styleOf(host.stdout, host.env).color,
    signal: AbortSignal.any([host.signal, crash.signal]),
  });
  if (interrupted) return INTERRUPTED;
  if (error) throw new VetdiffError(error.code, error.message, error);
  if (!review) {
    print(host.stderr, "The review was stopped before its end, so there is no verdict.");
    return EXIT.error;
  }
  if (review.verdict !== "skipped") print(host.stderr, `To reopen it: vetdiff review --resume ${review.id}`);
  return exitCodeOf(review);
}
