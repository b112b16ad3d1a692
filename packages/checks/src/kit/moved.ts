/**
 * Removes one item from `found` for each item of `before` with the same key, preferring one in the same file.
 * So code that only moved is not new, but a second copy of it is.
 */
export function subtract<T extends { path: string; key: string }>(
  found: readonly T[],
  before: readonly { path: string; key: string }[],
): T[] {
  const unused = new Map<string, string[]>();
  for (const { key, path } of before) {
    const paths = unused.get(key) ?? [];
    paths.push(path);
    unused.set(key, paths);
  }
  const excuse = (inSameFile: boolean) => (item: T) => {
    const paths = unused.get(item.key) ?? [];
    const at = inSameFile ? paths.lastIndexOf(item.path) : paths.length - 1;
    if (at >= 0) paths.splice(at, 1);
    return at < 0;
  };
  return found.filter(excuse(true)).filter(excuse(false));
}

/** Code without its white space, so that it compares equal after re-indenting. */
export function compact(code: string): string {
  return code.replace(/\s+/g, "");
}
