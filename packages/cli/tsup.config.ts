import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { defineConfig } from "tsup";
import { notices } from "../../presets/notices.js";
import preset from "../../presets/tsup.js";
import { buildApps } from "./tsup.apps.js";

const GRAMMARS = "../syntax/grammars";
const MAX_READY_GRAMMAR_BYTES = 2 * 1024 ** 2;
const NVIM = "../nvim-host";
// Large libraries that most runs do without, each with a package that depends on it.
const LIBRARIES = Object.entries({
  openai: "models",
  yaml: "checks",
  "@secretlint/secretlint-rule-preset-recommend": "checks",
  "@humanwhocodes/momoa": "sdk",
}).map(([name, user]) => ({
  name,
  bundle: `libraries/${name.replace(/^@.*\//, "")}`,
  // As ES modules, its hundreds of files become one scope, which starts sooner.
  entry: createRequire(realpathSync(`../${user}/package.json`)).resolve(
    name === "openai" ? "openai/index.mjs" : name,
  ),
}));

// CommonJS, the only form whose bytecode Node 20 lets `bin.ts` keep. A module behind `import()` still runs
// only when it is asked for, and the grammars and the large libraries stay in files of their own.
export default defineConfig({
  ...preset,
  entry: {
    bin: "src/bin.ts",
    start: "src/start.ts",
    ...Object.fromEntries(LIBRARIES.map(({ bundle, entry }) => [bundle, entry])),
  },
  format: "cjs",
  splitting: false,
  outExtension: () => ({ js: ".js" }),
  noExternal: [new RegExp(`^(?!#grammars/|(?:${LIBRARIES.map(({ name }) => name).join("|")})$)`)],
  // Naming any of these loads it, and the `openai` package only asks whether a request's body is one.
  inject: ["src/light-fetch.ts"],
  define: { "globalThis.ReadableStream": "undefined", "globalThis.Blob": "undefined" },
  minifySyntax: true,
  minifyWhitespace: true,
  esbuildOptions(options) {
    options.conditions = ["@vetdiff/source", "module"];
    options.mainFields = ["module", "main"];
    options.supported = { "dynamic-import": false };
  },
  esbuildPlugins: [
    notices([`${GRAMMARS}/runtime.js`]),
    {
      name: "own-files",
      setup(build) {
        build.onResolve({ filter: /^[#@\w]/ }, ({ path, importer }) => {
          const library = LIBRARIES.find(({ name }) => name === path);
          if (library) return { path: `./${library.bundle}.js`, external: true };
          if (path.startsWith("#grammars/")) return { path: `./${path.slice(1)}.js`, external: true };
          if (path === "node:fs/promises" && !importer.includes("node_modules"))
            return { path: realpathSync("src/blocking-fs.ts") };
          // Its ES module declares a `require` of its own, which would hide the bundle's.
          if (path !== "web-tree-sitter") return undefined;
          return { path: realpathSync("../syntax/node_modules/web-tree-sitter/web-tree-sitter.cjs") };
        });

        // The installer looks for the plugin around its own file, which here means the copy in `dist/nvim/`.
        build.onLoad({ filter: /nvim-host[\\/]src[\\/]install\.ts$/ }, ({ path }) => {
          const url = 'require("node:url").pathToFileURL(__dirname + "/nvim/dist/index.js")';
          return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", url), loader: "ts" };
        });
      },
    },
  ],
  async onSuccess() {
    writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
    for (const bundle of ["start", ...LIBRARIES.map(({ bundle }) => bundle)]) wrap(`dist/${bundle}.js`);
    copyGrammars();
    for (const folder of ["lua", "doc", "dist"]) {
      const filter = (path: string) => folder !== "dist" || basename(path) !== "types";
      cpSync(`${NVIM}/${folder}`, `dist/nvim/${folder}`, { recursive: true, filter });
    }
    writeFileSync("dist/nvim/package.json", '{ "type": "module" }\n');
    writeFileSync("dist/help.txt", execFileSync(process.execPath, ["dist/bin.js", "--help"]));
    rmSync("dist/.cache", { recursive: true, force: true });
    await buildApps();
  },
});

/** Unpacking is a twentieth of a small review, so all but the largest grammars are kept ready to read. */
function copyGrammars(): void {
  mkdirSync("dist/grammars", { recursive: true });
  for (const name of readdirSync(GRAMMARS)) {
    const [licence, packed = ""] = readFileSync(`${GRAMMARS}/${name}`, "utf8").split(/^export default /m);
    const wasm = brotliDecompressSync(Buffer.from(packed.slice(1, -3), "base64"));
    const isReady = wasm.length <= MAX_READY_GRAMMAR_BYTES;
    if (isReady) writeFileSync(`dist/grammars/${name}.wasm`, wasm);
    const value = isReady ? '() => require("node:fs").readFileSync(__filename + ".wasm");\n' : packed;
    writeFileSync(`dist/grammars/${name}`, `${licence}module.exports = ${value}`);
  }
}

/** As a function in plain ASCII, a bundle goes to V8 without being decoded or copied. */
function wrap(path: string): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const bundle = readFileSync(path, "utf8").replace(/[\x80-\uffff]/g, escaped);
  writeFileSync(path, `(function (require, module, exports, __filename, __dirname) {${bundle}\n})`);
}
