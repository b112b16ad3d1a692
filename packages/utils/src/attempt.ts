/** What `task` returns, or null if it throws. Only for a task whose every failure means the same, such as "no such file". */
export function attempt<T>(task: () => T): T | null {
  try {
    return task();
  } catch {
    return null;
  }
}
