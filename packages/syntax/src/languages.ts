const EXTENSIONS = {
  typescript: "ts mts cts",
  tsx: "tsx",
  javascript: "js mjs cjs jsx",
  python: "py pyi pyw",
  go: "go",
  rust: "rs",
  java: "java",
  c: "c",
  // A header may be either language, and the C++ grammar reads nearly all of C.
  cpp: "cc cpp cxx c++ h hh hpp hxx ipp",
  csharp: "cs",
  ruby: "rb rake gemspec",
  php: "php",
};

/** A language that has a grammar. */
export type Language = keyof typeof EXTENSIONS;

const LANGUAGES = Object.keys(EXTENSIONS) as Language[];
const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => EXTENSIONS[language].split(" ").map((extension) => [extension, language])),
);
const DOCUMENT =
  /\.(?:md|mdx|mdc|markdown|rst|adoc|asciidoc|org|tex|txt|textile|pod|rdoc|po|pot|patch|diff|csv|tsv|log|snap)$|(?:^|\/)(?:readme|licen[cs]e|changelog|changes|authors|news|notice|copying)$/i;

export function languageOf(path: string): Language | null {
  if (/(?:^|\/)(?:Rakefile|Gemfile)$/.test(path)) return "ruby";
  return BY_EXTENSION.get(extensionOf(path)) ?? null;
}

/** Whether a file is prose or recorded data, in which nothing is code. */
export function isDocument(path: string): boolean {
  return DOCUMENT.test(path) && !/(?:^|\/)CMakeLists\.txt$/.test(path);
}

/** The file endings of the languages whose code can use what this one defines. */
export function kindredExtensions(language: Language): string[] {
  const families: Language[][] = [
    ["typescript", "tsx", "javascript"],
    ["c", "cpp"],
  ];
  const family = families.find((members) => members.includes(language)) ?? [language];
  return family.flatMap((member) => EXTENSIONS[member].split(" "));
}

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}
