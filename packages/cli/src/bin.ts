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
// Optimising a grammar takes longer than the parsing that it would speed up, and its large memory sets off a
// collection that frees nothing.
const COSTLY_FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up", "incremental-marking"];
let flagsOn = true;

function setCostlyFlags(on: boolean): void {
  if (on === flagsOn) return;
  flagsOn = on;
  require("node:v8").setFlagsFromString(COSTLY_FLAGS.map((flag) => `--${on ? "" : "no-"}${flag}`).join(" "));
}

// V8 refuses bytecode made under other flags, Node's own included, so they change late, and change back.
function load(id: string): unknown {
  if (id.startsWith("./grammars/")) setCostlyFlags(false);
  return require(id);
}
process.on("exit", () => {
  setCostlyFlags(true);
  cache.update(script);
});
script.runInThisContext()(load, filename, __dirname);
