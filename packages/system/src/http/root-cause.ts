/** The innermost cause of an error. `fetch` says only "fetch failed", and wraps the reason. */
export function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}
