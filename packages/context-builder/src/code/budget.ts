/** How many bytes of context a diff deserves. A small one must fit a small request, with its instructions. */
export function contextBudget(diffBytes: number, cap: number): number {
  return Math.min(cap, Math.max(3000, 6500 - diffBytes, 8 * (diffBytes - 3500)));
}
