// Packs each WebAssembly file into a module of its own. A module survives any bundler, which a file found
// by its path does not, and compressed they are a tenth of the size.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const FROM_VS_CODE = [
  "c-sharp",
  "cpp",
  "go",
  "java",
  "javascript",
  "php",
  "python",
  "ruby",
  "rust",
  "tsx",
  "typescript",
];
const SOURCES = [
  { name: "runtime", from: "web-tree-sitter", file: "web-tree-sitter.wasm" },
  { name: "c", from: "tree-sitter-c", file: "tree-sitter-c.wasm" },
  ...FROM_VS_CODE.map((name) => ({
    name,
    from: "@vscode/tree-sitter-wasm",
    file: `wasm/tree-sitter-${name}.wasm`,
  })),
];

const here = (/** @type {string} */ path) => new URL(path, import.meta.url);
mkdirSync(here("grammars"), { recursive: true });
for (const { name, from, file } of SOURCES) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 6 };
  const wasm = readFileSync(here(`node_modules/${from}/${file}`));
  const packed = brotliCompressSync(name === "runtime" ? withSmallMemory(wasm) : wasm, { params });
  const licence = readFileSync(here(`node_modules/${from}/LICENSE`), "utf8");
  writeFileSync(
    here(`grammars/${name}.js`),
    `/*! ${file} of ${from}\n${licence}*/\nexport default "${packed.toString("base64")}";\n`,
  );
}

/**
 * The runtime asks for 32 MB at once, which makes V8 collect the whole heap for nothing. Its memory grows on
 * demand, so this lowers the minimum in its import from 512 pages to 1, written in as many bytes.
 * @param {Buffer} wasm
 */
function withSmallMemory(wasm) {
  const start = "\x03env\x06memory\x02\x01";
  const at = wasm.indexOf(`${start}\x80\x04`, "latin1");
  if (at === -1) throw new Error("tree-sitter no longer imports a memory of 512 pages.");
  wasm.write(`${start}\x81\x00`, at, "latin1");
  return wasm;
}
