#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";
import { familyOf, openCodeCache } from "./code-cache.js";
import { holdOptimisers, releaseOptimisers, withOptimisers } from "./optimisers.js";

const loaded = new Map<string, { exports: unknown }>();
process.on("exit", releaseOptimisers);
runBundle("./start.js", familyOf(process.argv.slice(2)));

/** Runs a bundle with V8's bytecode from an earlier run, since compiling it again is much of a short run. */
function runBundle(id: string, cacheName: string): { exports: unknown } {
  const filename = join(__dirname, id);
  const cache = openCodeCache(filename, join(__dirname, ".cache"), cacheName, process.env);
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: cache.bytecode });
  const module: { exports: { dropsBytecode?: boolean } } = { exports: {} };
  process.on("exit", () => module.exports.dropsBytecode || cache.update(script));
  loaded.set(id, module);
  script.runInThisContext()(load, module, module.exports, filename, __dirname);
  return module;
}

function load(id: string): unknown {
  if (id.startsWith("./grammars/")) holdOptimisers();
  if (!id.startsWith("./libraries/")) return require(id);
  return (loaded.get(id) ?? withOptimisers(() => runBundle(id, basename(id, ".js")))).exports;
}
