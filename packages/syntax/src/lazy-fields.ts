import { memoize } from "@vetdiff/utils";

/** An object whose fields are each computed when first read. */
export function lazyFields<T extends object>(getters: { [K in keyof T]: () => T[K] }): T {
  const fields = Object.entries<() => unknown>(getters).map(([name, get]) => [
    name,
    { get: memoize<void, unknown>(get), enumerable: true },
  ]);
  return Object.defineProperties({} as T, Object.fromEntries(fields));
}
