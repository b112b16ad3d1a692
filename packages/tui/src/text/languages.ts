/** As much of highlight.js as is used. */
export interface Engine {
  registerLanguage(name: string, grammar: unknown): void;
  highlight(code: string, options: { language: string }): { value: string };
}

export interface Language {
  /** Extensions, or whole file names, with spaces between. */
  endings: string;
  load(): Promise<{ default: unknown }>;
}

export const LANGUAGES: readonly Language[] = [
  { endings: "sh bash zsh", load: () => import("highlight.js/lib/languages/bash") },
  { endings: "c h", load: () => import("highlight.js/lib/languages/c") },
  { endings: "cc cpp cxx hh hpp", load: () => import("highlight.js/lib/languages/cpp") },
  { endings: "cs", load: () => import("highlight.js/lib/languages/csharp") },
  { endings: "css scss less", load: () => import("highlight.js/lib/languages/css") },
  { endings: "dockerfile", load: () => import("highlight.js/lib/languages/dockerfile") },
  { endings: "go", load: () => import("highlight.js/lib/languages/go") },
  { endings: "ini toml cfg", load: () => import("highlight.js/lib/languages/ini") },
  { endings: "java", load: () => import("highlight.js/lib/languages/java") },
  { endings: "json jsonc", load: () => import("highlight.js/lib/languages/json") },
  { endings: "kt kts", load: () => import("highlight.js/lib/languages/kotlin") },
  { endings: "lua", load: () => import("highlight.js/lib/languages/lua") },
  { endings: "makefile mk", load: () => import("highlight.js/lib/languages/makefile") },
  { endings: "md", load: () => import("highlight.js/lib/languages/markdown") },
  { endings: "php", load: () => import("highlight.js/lib/languages/php") },
  { endings: "py pyi", load: () => import("highlight.js/lib/languages/python") },
  { endings: "rb rake gemfile", load: () => import("highlight.js/lib/languages/ruby") },
  { endings: "rs", load: () => import("highlight.js/lib/languages/rust") },
  { endings: "sql", load: () => import("highlight.js/lib/languages/sql") },
  { endings: "swift", load: () => import("highlight.js/lib/languages/swift") },
  { endings: "ts tsx mts cts js jsx mjs cjs", load: () => import("highlight.js/lib/languages/typescript") },
  { endings: "xml html svg vue svelte", load: () => import("highlight.js/lib/languages/xml") },
  { endings: "yml yaml", load: () => import("highlight.js/lib/languages/yaml") },
];
