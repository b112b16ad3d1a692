import type { Tree } from "@vetdiff/core";
import { languageOf } from "../languages.js";
import { resolveGo, resolveInclude, resolveJava, resolvePhp, resolveRuby } from "./by-path.js";
import { createFiles } from "./files.js";
import { resolveJavaScript } from "./javascript.js";
import { type Resolver, UNKNOWN } from "./model.js";
import { resolvePython } from "./python.js";
import { resolveRust } from "./rust.js";

const MAX_SPECIFIER = 500;

/** Resolves imports by looking up single paths. The tree is listed only when those find nothing. */
export function createResolver(tree: Tree): Resolver {
  const files = createFiles(tree);
  return {
    async resolve(from, request) {
      const { specifier } = request;
      if (specifier.length > MAX_SPECIFIER) return UNKNOWN;
      switch (/\.(?:vue|svelte|astro)$/.test(from) ? "javascript" : languageOf(from)) {
        case "javascript":
        case "typescript":
        case "tsx":
          return resolveJavaScript(files, from, specifier);
        case "python":
          return resolvePython(files, from, request);
        case "go":
          return resolveGo(files, from, specifier);
        case "rust":
          return resolveRust(files, from, request);
        case "java":
          return resolveJava(files, from, request);
        case "c":
        case "cpp":
          return resolveInclude(files, from, request);
        case "ruby":
          return resolveRuby(files, from, specifier);
        case "php":
          return resolvePhp(files, from, request);
        default:
          return UNKNOWN;
      }
    },
  };
}
