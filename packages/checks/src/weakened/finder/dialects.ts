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

export function dialectOf(path: string): Dialect | null {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  return DIALECTS.find((dialect) => EXTENSIONS[dialect].split(" ").includes(extension)) ?? null;
}
