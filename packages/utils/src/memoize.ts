/** Computes each key's value once. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const values = new Map<K, V>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as V;
  };
}

/** The same, for a function of two keys. */
export function memoizePair<A, B, V>(compute: (first: A, second: B) => V): (first: A, second: B) => V {
  const byFirst = memoize((first: A) => memoize((second: B) => compute(first, second)));
  return (first, second) => byFirst(first)(second);
}

/** The same, for keys that are objects. A value lives no longer than its key. */
export function memoizeWeak<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const values = new WeakMap<K, V>();
  return (key) => (values.has(key) ? values : values.set(key, compute(key))).get(key) as V;
}
