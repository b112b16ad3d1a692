import type { Rules } from "@vetdiff/core";
import { decodeDocument, pathMatcher } from "@vetdiff/core";
import { foldersAbove, formatBytes, memoize } from "@vetdiff/utils";
import type { Redact } from "./redact.js";

export interface Instruction {
  /** The file that it comes from. */
  origin: string;
  /** In words, the files that it governs. */
  scope: string;
  text: string;
}

const FILE_NAMES = ["AGENTS.md", "CLAUDE.md"];
const MAX_CHARACTERS = 32 * 1024;

/**
 * Returns a function that finds the instructions for a path: each `AGENTS.md` and `CLAUDE.md` from the
 * root down, then the per-path ones. Paths that share an instruction get the same object.
 */
export function createInstructionFinder(
  rules: Rules,
  redact: Redact,
  notice: (message: string) => void,
): (path: string) => Promise<Instruction[]> {
  const read = async (origin: string, scope: string): Promise<Instruction[]> => {
    const bytes = await rules.files?.read(origin);
    const text = bytes ? (await redact(decodeDocument(bytes), origin)).trim() : "";
    // A file that only points at its neighbour says nothing of its own.
    if (/^(@?(\.\/)?(AGENTS|CLAUDE)\.md)?$/.test(text)) return [];
    if (text.length <= MAX_CHARACTERS) return [{ origin, scope, text }];
    notice(`The model saw only the first ${formatBytes(MAX_CHARACTERS)} of ${origin}.`);
    return [{ origin, scope, text: `${text.slice(0, MAX_CHARACTERS)}\n[the rest is left out]` }];
  };
  const inFolder = memoize(async (folder: string) => {
    const scope = folder ? `files under ${folder}` : "all files";
    const found = (await Promise.all(FILE_NAMES.map((name) => read(folder + name, scope)))).flat();
    return found.filter(({ text }, index) => index === 0 || text !== found[0]?.text);
  });
  const configured = (rules.instructions ?? []).map(({ paths, text }) => ({
    matches: pathMatcher(paths, { anywhere: true }),
    instruction: memoize<void, Promise<Instruction>>(async () => ({
      origin: "the review settings",
      scope: paths.join(", "),
      text: await redact(text, ""),
    })),
  }));
  return async (path) => [
    ...(await Promise.all(foldersAbove(path).map(inFolder))).flat(),
    ...(await Promise.all(
      configured.filter(({ matches }) => matches(path)).map((rule) => rule.instruction()),
    )),
  ];
}
