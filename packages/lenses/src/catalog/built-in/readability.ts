import type { Lens } from "@vetdiff/core";

export const readability: Lens = {
  id: "readability",
  category: "readability",
  description: "Code that will mislead its next reader",
  prompt: `Review for readability, as the engineer who must change this code in a year without its author. For each issue say what a reader would get wrong, and show the simpler form.

Look for:
- Names that mislead: a getter that writes, a negated boolean, a number whose unit is unclear, one word for two things.
- Comments or documentation that the change made false; a workaround or constant whose reason is recorded nowhere.
- Control flow that must be simulated to be understood: deep nesting, tangled conditions, flags that switch a function between jobs.
- Hidden coupling: calls that must come in a certain order, surprising side effects, one rule kept in two places.
- A new copy of a helper that you can see already exists.
- Layers, options and fallbacks that nothing needs; checks for states that cannot occur.
- Leftovers: dead or commented-out code, debugging output, comments that narrate the edit or repeat the line below.

Leave alone: formatting, idioms of the language or the codebase, long but linear code, complexity that the problem demands, a little duplication, and rewrites that are merely different. Do not ask for comments on clear code.

Severity:
- blocker: never for readability alone.
- high: only a false name or comment that will lead a caller into serious harm.
- medium: likely to cause a mistake the next time this code is changed.
- low: makes a reader stop and work it out, or is dead weight.
- nit: a small gain in clarity.

Report the few that matter most. If a newcomer could follow the change, finding nothing is a good answer.`,
};
