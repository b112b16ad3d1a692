#!/usr/bin/env node
import module from "node:module";
import { setFlagsFromString } from "node:v8";

// A newer V8 may have dropped these flags, and would then complain on stderr.
const NEWEST_V8_WITH_FLAGS = 13;

// Optimising a grammar's WebAssembly takes longer than all the parsing in a review.
if (Number.parseInt(process.versions.v8, 10) <= NEWEST_V8_WITH_FLAGS)
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

// From Node 22.8. It covers only the modules that are loaded after it.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
await import("./start.js");
