import { promisify } from "node:util";
import { brotliDecompress } from "node:zlib";
import { memoize } from "@vetdiff/utils";
import { Language, type Node, Parser } from "web-tree-sitter";

type PackedWasm = Promise<{ default: string }>;

const TIMEOUT_MS = 3000;

const startRuntime = memoize<void, Promise<void>>(async () => {
  // Without `locateFile` it would work out a path from `import.meta.url`, which a bundle may lack.
  await Parser.init({
    wasmBinary: await unpack(import("#grammars/runtime")),
    locateFile: (name: string) => name,
  });
});

/**
 * Makes a function that gives a text's root node, or the reason why it has none. A grammar cannot be unloaded, so
 * each is loaded once for the process. tree-sitter frees a tree once none of its nodes is reachable.
 */
export const parserFor = memoize(async (grammar: () => PackedWasm) => {
  const [wasm] = await Promise.all([unpack(grammar()), startRuntime()]);
  const language = await Language.load(wasm);
  const parser = new Parser().setLanguage(language);
  return (text: string): Node | string => {
    const deadline = Date.now() + TIMEOUT_MS;
    parser.reset();
    try {
      const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
      return tree?.rootNode ?? "parsing it took too long";
    } catch {
      // A grammar's scanner can trap on odd input. That costs this file its tree, and no other.
      return "the parser could not read it";
    }
  };
});

async function unpack(packed: PackedWasm): Promise<Uint8Array> {
  return promisify(brotliDecompress)(Buffer.from((await packed).default, "base64"));
}
