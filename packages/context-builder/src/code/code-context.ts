import type { Resolver } from "@vetdiff/syntax";
import { createResolver } from "@vetdiff/syntax";
import { gather } from "./gather/gather.js";
import type { CodeContext, CodePorts } from "./model.js";
import { relate } from "./relate.js";
import { hashRelatedCode } from "./related-code.js";
import { findDefinition, readFile, search } from "./tools.js";
import { createTreeReader, orElse } from "./tree-reader.js";

/** Reads the code around one change. It must not be used after its trees are closed. */
export function createCodeContext(ports: CodePorts): CodeContext {
  const readers = { old: createTreeReader(ports, "old"), new: createTreeReader(ports, "new") };
  const { resolve } = createResolver(ports.trees.new);
  const resolver: Resolver = {
    resolve: (from, request) => orElse(resolve(from, request), { kind: "unknown" }),
  };
  return {
    relate: (files) => relate(files, readers.new, resolver),
    gather: (diffs, budgetBytes) => gather(diffs, budgetBytes, readers, resolver),
    hashRelatedCode: (issue) => hashRelatedCode(readers.new, issue),
    readFile: (input, maxBytes) => readFile(readers[input.side], input, maxBytes),
    search: (input, maxBytes) => search(readers.new, input, maxBytes),
    findDefinition: (input, maxBytes) => findDefinition(readers.new, input, maxBytes),
  };
}
