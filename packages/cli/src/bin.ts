#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { openCodeCache } from "./code-cache.js";

// Runs the bundle with V8's bytecode from an earlier run, since compiling it again is much of a short run.
const filename = join(__dirname, "start.js");
const source = readFileSync(filename, "latin1");
const cache = openCodeCache(filename, process.argv.slice(2), process.env);
const script = new Script(source, { filename, cachedData: cache.bytecode });
let tiering = true;

function setTiering(on: boolean): void {
  if (on === tiering) return;
  tiering = on;
  const no = on ? "" : "no-";
  require("node:v8").setFlagsFromString(`--${no}wasm-dynamic-tiering --${no}wasm-tier-up`);
}

// Optimising a grammar takes longer than the parsing that it would speed up. V8 refuses bytecode that was
// made under other flags, Node's own included, so they change as late as they can, and change back.
function load(id: string): unknown {
  if (id.startsWith("./grammars/")) setTiering(false);
  return require(id);
}
process.on("exit", () => {
  setTiering(true);
  cache.update(script);
});
script.runInThisContext()(load, filename, __dirname);
