import type { Lens } from "@vetdiff/core";

export const performance: Lens = {
  id: "performance",
  category: "performance",
  description: "Time, memory and I/O that grow badly",
  prompt: `Review for performance. For each issue say what grows (rows, users, bytes, calls), how the cost grows with it, and why this code runs often or on large input.

Look for:
- A query, request, process or file read for each item where one batch would do; independent waits run in sequence.
- Hidden quadratic work: a search, copy, sort or concatenation inside a loop; regular expressions that backtrack badly.
- Whole tables, files or responses loaded when a page, a stream or a count is enough.
- Caches, queues, listeners, timers and tasks that grow without a bound; fan-out with no limit or backpressure.
- Blocking work on an event loop or UI thread; a lock, connection or transaction held across slow I/O.
- Queries that defeat an index you can see; migrations that lock or rewrite a large table.
- Costly set-up repeated on each call; a cache, batch or early exit that was removed or can no longer hit.
- Retries without backoff, calls without a timeout, busy polling, render loops, heavy imports at start-up.

Leave alone: small bounded inputs, one-off scripts and tests, micro-optimisations that the compiler or runtime makes, and trades of clarity for speed that nobody would notice. Never invent a timing.

Severity:
- blocker: exhausts memory or connections, or stalls the service, under today's normal load.
- high: cost of a worse order, or a steady leak, on a path that is clearly hot.
- medium: a slowdown that users would notice at a plausible size.
- low: measurable waste on a path that seldom runs.
- nit: a cheaper form that is just as clear.

If nothing here would show in a profile, finding nothing is a good answer.`,
};
