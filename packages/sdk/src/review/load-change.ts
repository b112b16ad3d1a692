import { isAbsolute, posix, relative, sep } from "node:path";
import {
  type Change,
  type ChangeSpec,
  type FileDiff,
  pathMatcher,
  type Review,
  VetdiffError,
} from "@vetdiff/core";
import { type ChangeOptions, patchChange, type Repository } from "@vetdiff/git-adapters";
import { plural } from "@vetdiff/utils";
import { refuseIgnoredFolder, refuseIgnoredPath } from "../project/ignored.js";
import { underRoot } from "../project/under-root.js";
import type { Workspace } from "../workspace.js";
import type { ReviewOptions } from "./options.js";

type Named = Pick<FileDiff, "path" | "oldPath">;

// Lock files and other excluded text are held in memory too, but do not count towards the user's limit.
const EXCLUDED_TEXT_BYTES = 56 * 1024 * 1024;

const UNCOMMITTED: readonly ChangeSpec["kind"][] = ["staged", "unstaged", "all", "turn"];

export interface LoadedChange {
  change: Change;
  /** To be given the change's review. */
  afterwards?(review: Review): Promise<void>;
}

/** Freezes the change, narrowed to the files that were asked for.  */
export async function loadChange(
  { cwd, repository }: Workspace<Repository | null>,
  { change: spec = { kind: "staged" }, files = [], signal }: ReviewOptions,
  maxDiffBytes: number,
  notices: string[],
): Promise<LoadedChange> {
  const isUncommitted = repository !== null && UNCOMMITTED.includes(spec.kind);
  if (isUncommitted && spec.kind !== "staged") await refuseIgnoredFolder(repository);
  const filters = files.map((pattern) => {
    const paths = pathsOf(pattern, cwd, repository);
    return { pattern, paths, readings: paths.map((path) => matcherOf(pattern, path)) };
  });
  let offered = 0;
  const select = (file: Named): boolean => {
    offered++;
    return filters.length === 0 || filters.some(({ readings }) => readings.some((matches) => matches(file)));
  };
  const options = { maxBytes: maxDiffBytes + EXCLUDED_TEXT_BYTES, select };
  const loaded = await freeze(repository, spec, options, { signal, notices });
  const { change } = loaded;
  // What is staged is the same from every folder, so an ignored one matters only when nothing is.
  if (isUncommitted && spec.kind === "staged" && offered === 0) await refuseIgnoredFolder(repository);
  if (filters.length === 0) return loaded;

  const chosen = filters.map(({ readings }) => readings.find((matches) => change.files.some(matches)));
  const missed = filters.filter((_, index) => !chosen[index]);
  if (isUncommitted)
    for (const path of missed.flatMap(({ paths }) => paths)) await refuseIgnoredPath(repository, path);
  const unmatched = missed.map(({ pattern }) => `"${pattern}"`);
  const message = `No file in the change (${change.label}) matches ${unmatched.join(" or ")}.`;
  if (unmatched.length === filters.length) {
    const hint = offered === 0 ? change.hint : undefined;
    throw new VetdiffError("NO_MATCHING_FILES", message, {
      hint: hint ?? `Check the spelling, or run without --files to review its ${plural(offered, "file")}.`,
    });
  }
  if (unmatched.length > 0) notices.push(message);
  const narrowed = change.files.filter((file) => chosen.some((matches) => matches?.(file)));
  return { ...loaded, change: { ...change, files: narrowed } };
}

async function freeze(
  repository: Repository | null,
  spec: ChangeSpec,
  options: ChangeOptions,
  { signal, notices }: { signal: AbortSignal | undefined; notices: string[] },
): Promise<LoadedChange> {
  if (!repository) return { change: patchChange("diff" in spec ? spec.diff : "", options) };
  if (spec.kind !== "turn") return { change: await repository.change(spec, options) };
  const { freezePending } = await import("../turn/turn.js");
  const turn = await freezePending(repository, signal, options);
  notices.push(...turn.notices);
  return { change: turn.change, afterwards: turn.attach };
}

/** What a pattern may mean, the likelier first: a path from the current folder, then from the root. */
function pathsOf(pattern: string, cwd: string, repository: Repository | null): string[] {
  if (pattern === "") return [];
  const root = repository?.root ?? cwd;
  return isAbsolute(pattern)
    ? [slashed(relative(root, underRoot(root, pattern))) || "."]
    : [
        posix.join(repository?.prefix ?? "", slashed(pattern)),
        ...(/^\.\.?(\/|$)/.test(slashed(pattern)) ? [] : [slashed(pattern)]),
      ];
}

function matcherOf(pattern: string, path: string): (file: Named) => boolean {
  // As in a git pathspec, `*.ts` reaches into folders.
  const matches = pathMatcher([
    slashed(pattern).includes("/") ? path : path.replace(/[^/]*\*[^/]*$/, "**/$&"),
  ]);
  return (file) => matches(file.path) || matches(file.oldPath);
}

function slashed(path: string): string {
  return path.split(sep).join("/");
}
