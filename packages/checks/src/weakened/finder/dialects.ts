const EXTENSIONS = {
  js: "ts mts cts tsx js mjs cjs jsx vue svelte",
  python: "py",
  go: "go",
  rust: "rs",
  jvm: "java kt kts groovy scala",
  c: "c cc cpp cxx c++ h hh hpp hxx ipp mm",
  csharp: "cs",
  ruby: "rb",
  php: "php",
  swift: "swift",
};

/** Languages whose tests are written alike. */
export type Dialect = keyof typeof EXTENSIONS;

const DIALECTS = Object.keys(EXTENSIONS) as Dialect[];
const BY_EXTENSION = new Map(
  DIALECTS.flatMap((dialect) => EXTENSIONS[dialect].split(" ").map((extension) => [extension, dialect])),
);

export function dialectOf(path: string): Dialect | null {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1).toLowerCase()) ?? null;
}
