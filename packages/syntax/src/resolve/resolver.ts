import type { Tree } from "@vetdiff/core";
import { entryOf } from "../languages/table.js";
import { createFiles } from "./files.js";
import { type Resolver, UNKNOWN } from "./model.js";

const MAX_SPECIFIER = 500;

/** Resolves imports by looking up single paths. The tree is listed only when those find nothing. */
export function createResolver(tree: Tree): Resolver {
  const files = createFiles(tree);
  return {
    async resolve(from, request) {
      if (request.specifier.length > MAX_SPECIFIER) return UNKNOWN;
      return entryOf(from).resolve?.(files, from, request) ?? UNKNOWN;
    },
  };
}
