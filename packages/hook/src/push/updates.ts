import { invalidArgument, makeVisible, pathMatcher } from "@vetdiff/core";
import { plural, withoutBom } from "@vetdiff/utils";
import type { RefUpdate } from "./model.js";

export interface RefFilter {
  /** Globs of the refs to review, in place of all branches. `*` also matches `/`, and `main` means `refs/heads/main`. */
  include?: readonly string[];
  exclude?: readonly string[];
  includeTags?: boolean;
}

const MAX_UPDATES = 100_000;

export function isZero(id: string): boolean {
  return /^0+$/.test(id);
}

/** The lines that git gives a hook, each as `count` words. */
export function splitInput(input: string, count: number, shape: string): string[][] {
  const rows: string[][] = [];
  for (const [line] of withoutBom(input).matchAll(/[^ \t\r\n][^\n]*/g)) {
    // Only ASCII spaces part the words: a ref's name may hold any other kind.
    const words = line.split(/[ \t\r]+/, count + 1).filter(Boolean);
    if (words.length !== count) {
      const message = `"${makeVisible(line.slice(0, 200).trimEnd())}" is not ${shape}.`;
      const hint = `Give each update as ${shape}, as git does on a hook's standard input.`;
      throw invalidArgument(message, hint);
    }
    if (rows.push(words) > MAX_UPDATES) {
      const message = `The push updates over ${plural(MAX_UPDATES, "ref")}.`;
      throw invalidArgument(message, "Push fewer refs at a time.");
    }
  }
  return rows;
}

export function parseUpdates(input: string): RefUpdate[] {
  return splitInput(input, 3, "<old> <new> <ref>").map(([old = "", current = "", ref = ""]) => ({
    old,
    new: current,
    ref: fullRef(ref),
  }));
}

/** A short name is a branch's. */
export function fullRef(name: string): string {
  return name.startsWith("refs/") ? name : `refs/heads/${name}`;
}

/** Why an update is not reviewed, or null. */
export function whyIgnored(
  update: RefUpdate,
  { include = [], exclude = [], includeTags }: RefFilter,
): string | null {
  const ref = fullRef(update.ref);
  if (isZero(update.new)) return "it is being deleted";
  if (matches(exclude, ref)) return "--exclude names it";
  const isTag = ref.startsWith("refs/tags/");
  if (isTag && includeTags) return null;
  // A short name means a branch, or `--include '*'` would bring in the tags.
  const tagGlobs = include.filter((glob) => glob.startsWith("refs/tags/"));
  if (isTag && !matches(tagGlobs, ref)) return "tags are not reviewed";
  if (include.length > 0) return matches(include, ref) ? null : "--include does not name it";
  return ref.startsWith("refs/heads/") ? null : "it is not a branch";
}

/** Whether an update that gets no review is still searched for secrets: all but those that the flags leave out. */
export function isSearched(update: RefUpdate, { include = [], exclude = [] }: RefFilter): boolean {
  return !isZero(update.new) && include.length === 0 && !matches(exclude, fullRef(update.ref));
}

/** As in git's own patterns for refs, a slash is an ordinary character. */
function matches(globs: readonly string[], ref: string): boolean {
  const flat = (text: string) => text.replaceAll("/", ":");
  const short = /^refs\/(?:heads|tags)\/(.+)/s.exec(ref)?.[1];
  return globs.some((glob) => {
    // Tried on the full name, `ref*` would match every branch.
    const name = glob.startsWith("refs/") ? ref : short;
    const pattern = flat(glob.replaceAll("**/", "{*/,}").replaceAll("**", "*"));
    return name !== undefined && pathMatcher([pattern])(flat(name));
  });
}
