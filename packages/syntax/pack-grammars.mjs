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
  { name: "kotlin", from: "@tree-sitter-grammars/tree-sitter-kotlin", file: "tree-sitter-kotlin.wasm" },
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
  const packed = brotliCompressSync(wasm, { params });
  const licence = readFileSync(here(`node_modules/${from}/LICENSE`), "utf8");
  writeFileSync(
    here(`grammars/${name}.js`),
    `/*! ${file} of ${from}\n${licence}*/\nexport default "${packed.toString("base64")}";\n`,
  );
}
