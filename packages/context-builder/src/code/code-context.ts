import type { Resolver } from "@vetdiff/syntax";
import { createResolver } from "@vetdiff/syntax";
import { gather } from "./gather/gather.js";
import { createLibrary, orElse } from "./library.js";
import type { CodeContext, CodePorts } from "./model.js";
import { relate } from "./relate.js";
import { hashRelatedCode } from "./related-code.js";
import { findDefinition, readFile, search } from "./tools.js";

/** Reads the code around one change. It must not be used after its trees are closed. */
export function createCodeContext(ports: CodePorts): CodeContext {
  const libraries = { old: createLibrary(ports, "old"), new: createLibrary(ports, "new") };
  const { resolve } = createResolver(ports.trees.new);
  const resolver: Resolver = {
    resolve: (from, request) => orElse(resolve(from, request), { kind: "unknown" }),
  };
  return {
    relate: (files) => relate(files, libraries.new, resolver),
    gather: (diffs, budgetBytes) => gather(diffs, budgetBytes, libraries, resolver),
    hashRelatedCode: (issue) => hashRelatedCode(libraries.new, issue),
    readFile: (input, maxBytes) => readFile(libraries[input.side], input, maxBytes),
    search: (input, maxBytes) => search(libraries.new, input, maxBytes),
    findDefinition: (input, maxBytes) => findDefinition(libraries.new, input, maxBytes),
  };
}
