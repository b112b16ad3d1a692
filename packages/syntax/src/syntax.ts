import { VetdiffError } from "@vetdiff/core";
import { formatBytes, memoizePair } from "@vetdiff/utils";
import { entryOf, languageOf } from "./languages/table.js";
import type { LanguageEntry } from "./rules/language.js";
import { createSourceFile, type SourceFile } from "./source-file.js";
import type { SyntaxNode } from "./tree/node.js";

/** Reads source files for one piece of work, each once. */
export interface Syntax {
  /** A file that cannot be parsed in bounded time still gives its lines, code and comments. */
  read(path: string, text: string): Promise<SourceFile>;
  /** The same without a parser, for a fragment or a quick look. */
  scan(path: string, text: string): SourceFile;
  /** Starts loading the grammar that this file will need, so that it overlaps other work. */
  prepare(path: string): void;
}

const MAX_CHARACTERS = 1024 * 1024;
const MINIFIED = { characters: 5000, perLine: 500 };

const TOTAL_MS = 60_000;
// A tree takes some thirty times the memory of its text.
const TOTAL_CHARACTERS = 24 * 1024 * 1024;

export function createSyntax(): Syntax {
  const spent = { ms: 0, characters: 0 };

  /** The root node, the reason why the file was skipped, or null when it has no grammar. */
  async function parse(path: string, text: string): Promise<SyntaxNode | string | null> {
    const { grammar, errors } = entryOf(path);
    if (!grammar) return null;
    if (text.length > MAX_CHARACTERS) return `it is over ${formatBytes(MAX_CHARACTERS)}`;
    if (text.length > MINIFIED.characters && text.length / text.split("\n").length > MINIFIED.perLine)
      return "it is minified";
    if (errors?.crashesParser?.test(text)) return "the parser could not read it";
    const parseText = await loadParser(grammar);
    if (spent.ms > TOTAL_MS || spent.characters > TOTAL_CHARACTERS)
      return "the change is too large to parse all of it";
    const started = Date.now();
    const root = parseText(text);
    spent.ms += Date.now() - started;
    if (typeof root === "string") return root;
    // Real code has a node for every three characters or more. A file of brackets has far more.
    spent.characters += Math.max(text.length, 3 * root.descendantCount);
    return root as SyntaxNode;
  }

  return {
    read: memoizePair(async (path: string, text: string) => {
      const parsed = await parse(path, text);
      const [root, skipped] = typeof parsed === "string" ? [null, parsed] : [parsed, null];
      return createSourceFile({ path, text, language: languageOf(path), root, skipped });
    }),
    scan: (path, text) =>
      createSourceFile({ path, text, language: languageOf(path), root: null, skipped: null }),
    prepare(path) {
      const { grammar } = entryOf(path);
      // If it fails, so will `read`, which reports it.
      if (grammar) loadParser(grammar).catch(() => {});
    },
  };
}

async function loadParser(grammar: NonNullable<LanguageEntry["grammar"]>) {
  try {
    return await (await import("./tree/parse.js")).parserFor(grammar);
  } catch (cause) {
    const hint =
      "It needs WebAssembly and over 10 GB of address space. Drop --jitless, or raise `ulimit -v`.";
    throw new VetdiffError("CHECK_FAILED", `The parser could not start: ${cause}`, { hint, cause });
  }
}
