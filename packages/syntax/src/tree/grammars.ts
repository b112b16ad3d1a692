import { promisify } from "node:util";
import { brotliDecompress } from "node:zlib";
import { memoize } from "@vetdiff/utils";
import type { Language } from "../languages.js";

type Packed = Promise<{ default: string }>;

const GRAMMARS: Record<Language, () => Packed> = {
  typescript: () => import("#grammars/typescript"),
  tsx: () => import("#grammars/tsx"),
  javascript: () => import("#grammars/javascript"),
  python: () => import("#grammars/python"),
  go: () => import("#grammars/go"),
  rust: () => import("#grammars/rust"),
  java: () => import("#grammars/java"),
  c: () => import("#grammars/c"),
  cpp: () => import("#grammars/cpp"),
  csharp: () => import("#grammars/c-sharp"),
  ruby: () => import("#grammars/ruby"),
  php: () => import("#grammars/php"),
};

async function unpack(packed: Packed): Promise<Uint8Array> {
  return promisify(brotliDecompress)(Buffer.from((await packed).default, "base64"));
}

async function startRuntime() {
  const [wasmBinary, treeSitter] = await Promise.all([
    unpack(import("#grammars/runtime")),
    import("web-tree-sitter"),
  ]);
  // Without `locateFile` it would work out a path from `import.meta.url`, which a bundle may lack.
  const module = { wasmBinary, locateFile: (name: string) => name, HEAP8: new Int8Array() };
  await treeSitter.Parser.init(module);
  // The runtime adopts that object, and puts a new view there whenever its memory grows.
  return { treeSitter, memory: () => module.HEAP8.buffer };
}

const runtime = memoize<void, ReturnType<typeof startRuntime>>(startRuntime);

/** A grammar cannot be unloaded, so each is loaded once for the process. A parser keeps nothing between files. */
export const parserFor = memoize(async (language: Language) => {
  const [packed, { treeSitter, memory }] = await Promise.all([unpack(GRAMMARS[language]()), runtime()]);
  const grammar = await treeSitter.Language.load(packed);
  const { types, fields } = grammar;
  return { parser: new treeSitter.Parser().setLanguage(grammar), memory, types, fields };
});
