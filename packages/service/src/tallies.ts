// The names of the numbers that all processes share through the queue.

export const OUTCOMES = ["pass", "fail", "incomplete", "skipped", "ignored", "superseded", "error"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeTally(outcome: Outcome): string {
  return `jobs-${outcome}`;
}

export function tokenTally(): string {
  return `tokens-${new Date().toISOString().slice(0, 10)}`;
}
