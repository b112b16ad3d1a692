#!/usr/bin/env node
import { readFileSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";
import { familyOf, openCodeCache } from "./code-cache.js";
import { holdOptimisers, releaseOptimisers, withOptimisers } from "./optimisers.js";

const loaded = new Map<string, { exports: unknown }>();
const askedFor = new Set<string>();
process.on("exit", releaseOptimisers);
if (!printKeptHelp()) runBundle("./start.js", familyOf(process.argv.slice(2)));

/** The build keeps the text of a plain `--help`, which then needs none of the program. */
function printKeptHelp(): boolean {
  if (process.argv.length !== 3 || process.argv[2] !== "--help") return false;
  try {
    return writeSync(1, readFileSync(join(__dirname, "help.txt"))) > 0;
  } catch {
    return false;
  }
}

/** Runs a bundle with V8's bytecode from an earlier run, since compiling it again is much of a short run. */
function runBundle(id: string, cacheName: string): { exports: unknown } {
  const filename = join(__dirname, id);
  const cache = openCodeCache(filename, join(__dirname, ".cache"), cacheName, process.env);
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: cache.bytecode });
  const module: { exports: { dropsBytecode?: boolean } } = { exports: {} };
  process.on("exit", () => module.exports.dropsBytecode || cache.update(script, askedFor));
  loaded.set(id, module);
  script.runInThisContext()(load, module, module.exports, filename, __dirname);
  return module;
}

function load(id: string): unknown {
  askedFor.add(id);
  if (id.startsWith("./grammars/")) holdOptimisers();
  if (!id.startsWith("./libraries/")) return withOptimisers(() => require(id));
  return (loaded.get(id) ?? withOptimisers(() => runBundle(id, basename(id, ".js")))).exports;
}
