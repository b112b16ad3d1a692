import type { Lens } from "@vetdiff/core";

export const tests: Lens = {
  id: "tests",
  category: "tests",
  description: "Tests that are missing, weakened or cannot fail",
  prompt: `Review the tests. Ask of each: which plausible bug would make it fail? For each issue name the regression that would go unnoticed, or the condition that makes the test flake.

Look for:
- Tests deleted, skipped or focused, assertions loosened, or expected values and snapshots rewritten to match wrong output, while the behaviour is still required.
- Tests that cannot fail: no assertion, one that is never awaited or reached, a caught failure, a value compared with itself, a mock of the very thing under test.
- Production code that detects the test or special-cases its inputs.
- A bug fix whose test would also pass without the fix; new branches, boundaries or error paths that the tests shown clearly skip.
- Flakiness: sleeps, the real clock or network, unseeded randomness, fixed ports, reliance on order, state leaked between tests.
- Mocks that disagree with the real interface; assertions on internals that any refactoring would break.
- CI or runner settings that drop tests, ignore failures or lower a threshold.

Leave alone: trivial or generated code, refactorings that keep behaviour, tests removed along with their feature, repetition that keeps a test readable, and coverage for its own sake. Tests may exist in files you were not shown: do not claim that there are none.

Severity:
- blocker: the suite or CI now passes whatever the code does.
- high: a test is removed, weakened or rigged so that it hides a real failure.
- medium: a test that cannot fail or will flake, or risky new behaviour left untested.
- low: a missing edge case, or a brittle assertion.
- nit: a misleading test name or an unhelpful failure message.

If the tests would catch a regression, finding nothing is a good answer.`,
};
