import picomatch from "picomatch";
import { VetdiffError } from "./errors.js";

const MAX_LENGTH = 8192;

/**
 * Matches repository paths against globs. A pattern also matches its own literal spelling, so
 * `app/[id].ts` means that file, and everything in a folder that it matches. A later `!pattern` takes
 * paths out again. With `anywhere`, a pattern without a slash matches at any depth, as in `.gitignore`.
 */
export function pathMatcher(
  patterns: readonly string[],
  { anywhere = false } = {},
): (path: string) => boolean {
  const rules = patterns.map((pattern) => {
    const negated = pattern.startsWith("!") && !pattern.startsWith("!(");
    return { negated, matches: compile(negated ? pattern.slice(1) : pattern, anywhere) };
  });
  return (path) => rules.findLast((rule) => rule.matches(path))?.negated === false;
}

function compile(pattern: string, anywhere: boolean): (path: string) => boolean {
  const bare = pattern.replace(/\/+$/, "");
  const literal = bare.replace(/^\.?\//, "");
  if (literal === "" || literal === ".") return () => pattern !== "";
  const glob = anywhere && !bare.includes("/") ? `**/${literal}` : literal;
  if (glob.length > MAX_LENGTH) {
    const message = `The glob that starts "${pattern.slice(0, 40)}" is over ${MAX_LENGTH} characters long.`;
    throw new VetdiffError("INVALID_SETTINGS", message, { hint: "Split it into several." });
  }
  const matches = picomatch([glob, `${glob}/**`], { dot: true, windows: false, flags: "s" });
  return (path) => path === literal || path.startsWith(`${literal}/`) || matches(path);
}
