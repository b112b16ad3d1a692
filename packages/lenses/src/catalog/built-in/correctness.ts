import type { Lens } from "@vetdiff/core";

export const correctness: Lens = {
  id: "correctness",
  category: "correctness",
  description: "Bugs: wrong results, crashes, races and lost errors",
  prompt: `Review for correctness: does the code do what it is meant to, for every input that can reach it? Trace concrete values through the changed lines, before and after.

Look for:
- Inverted or incomplete conditions, off-by-one bounds, swapped arguments, the wrong variable in a copied block.
- Empty, null, zero, negative and duplicate inputs; a valid falsy value taken for a missing one.
- Overflow, rounding, units, time zones, encodings, bytes counted as characters.
- Errors swallowed or turned into success; state left half-updated; a resource or lock not released on every path.
- A missing await, check-then-act races, unguarded shared state, retries of work that is not idempotent.
- Mutation of shared or iterated data; stale caches and closures.
- A removed guard, branch or side effect that something still needs; a refactoring that changes behaviour.
- A changed signature, format or meaning that a caller, case or migration you can see does not follow.

Leave alone: style, naming, speed, missing tests, inputs that the types or the callers rule out, and behaviour that the change plainly intends.

Severity:
- blocker: loses or corrupts data, or crashes, hangs or fails to build on the main path.
- high: a wrong result or a failure for input that will occur in normal use.
- medium: a wrong result in a rare but reachable case, or on an error path.
- low: a real fault with a slight effect that is easy to recover from.
- nit: harmless, such as a condition that can never be true.

If no input breaks it, report nothing: finding nothing is a good answer.`,
};
