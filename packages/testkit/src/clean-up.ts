const pending: (() => unknown)[] = [];

/** Registers work for the next `cleanUp()`. */
export function onCleanUp(task: () => unknown): void {
  pending.push(task);
}

/** Stops every server and removes every folder made so far. The test preset calls it after each file. */
export async function cleanUp(): Promise<void> {
  for (const task of pending.splice(0).reverse()) await task();
}
