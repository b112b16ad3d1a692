export function memoryTree(files) {
  const read = (path) => (Object.hasOwn(files, path) ? Buffer.from(files[path]) : null);
  return {
    id: "memory",
    list: async () =>
      Object.keys(files)
        .sort()
        .map((path) => ({ path, mode: "100644", blob: path })),
    read: async (path) => read(path),
    sizes: async (paths) => paths.map((path) => read(path)?.length ?? null),
  };
}

export const redact = async (text) => text.replaceAll("hunter2", "[REDACTED:test]");
