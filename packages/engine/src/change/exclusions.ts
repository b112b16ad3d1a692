import {
  decodeDocument,
  decodeSource,
  type FileDiff,
  isNotebook,
  numberAll,
  pathMatcher,
  pathOn,
  type Side,
  type Tree,
} from "@vetdiff/core";
import { foldersAbove, memoize, withoutBom } from "@vetdiff/utils";
import type { OpenJob } from "../job.js";
import { hasGeneratedMarker, isNamedLikeArtifact, suspicionOf } from "./generated.js";

const SAMPLE_BYTES = 1024 ** 2;
const MAX_SAMPLED_BYTES = 512 * 1024 ** 2;
const PACKAGE_FOLDER = /^((?:.*?\/)?node_modules\/)(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+\//;
// npm, pnpm and Yarn each leave one of these in a `node_modules` that they filled.
const INSTALL_RECORDS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];

/**
 * Returns a function that gives the reason to leave a file out, or null. A name alone excludes nothing: the file's
 * content must confirm it, or else a rule that existed before the change.
 */
export function createExcluder({ change: { files, trees }, limits, distrustMarkers, reader }: OpenJob) {
  const excludedByUser = pathMatcher(limits.exclude, { anywhere: true });
  const attributesIn = memoize((folder: string) => readGeneratedRules(trees?.old, folder));
  const changedPaths = new Set(files.map(({ path }) => path));

  /** One side's text. Of a huge file, its start. Without trees, the lines of its hunks. */
  async function contentOf(file: FileDiff, side: Side): Promise<string | null> {
    const whole = await reader.text(file, side);
    if (whole !== null) return whole;
    if (file.oversized) return readStart(trees?.[side], pathOn(file, side) ?? file.path);
    const lines = numberAll(file).filter((line) => line[side] !== null);
    return file.unreadable ? null : lines.map(({ text }) => text).join("\n");
  }

  /** Both sides count, so that a change cannot hide a file by making it look generated. */
  async function holdsOnEachSide(file: FileDiff, test: (text: string) => boolean): Promise<boolean> {
    for (const side of ["new", "old"] as const) {
      if (pathOn(file, side) === null) continue;
      const text = await contentOf(file, side);
      if (text === null || !test(withoutBom(text))) return false;
    }
    return true;
  }

  /** What `linguist-generated` said of the file before the change, if anything. */
  async function declaredGenerated(file: FileDiff): Promise<boolean | undefined> {
    const rules = (await Promise.all(foldersAbove(file.oldPath).map(attributesIn))).flat();
    const declared = (path: string) => rules.findLast((rule) => rule.matches(path))?.generated;
    return declared(file.oldPath) && declared(file.path) === true;
  }

  /** A package manager replaces whole packages and records that. An edit by hand does neither. */
  function isInstalled(path: string): boolean {
    const [folder, modules] = PACKAGE_FOLDER.exec(path) ?? [];
    const isRecorded = INSTALL_RECORDS.some((name) => changedPaths.has(`${modules}${name}`));
    return folder !== undefined && isRecorded && changedPaths.has(`${folder}package.json`);
  }

  return async (file: FileDiff): Promise<string | null> => {
    const paths = [file.path, file.oldPath];
    if (paths.every((path) => excludedByUser(path))) return "matches the exclude setting";
    if (file.binary) return "binary file";
    if (isNotebook(file.path) && file.status === "modified" && file.hunks.length > 0) {
      const { hunks } = await reader.shown(file);
      if (hunks.length === 0) return "only the notebook's outputs or metadata changed";
    }
    const suspicion = suspicionOf(file.oldPath) && suspicionOf(file.path);
    const declared = await declaredGenerated(file);
    const isNew = file.status === "added" || file.status === "copied";
    const isDistrusted = distrustMarkers && isNew && suspicion?.isByMarker;
    if (suspicion && !isDistrusted && (await holdsOnEachSide(file, suspicion.isConfirmedBy)))
      return suspicion.reason;
    if (declared !== undefined) return declared ? "generated file" : null;
    if (paths.every(isInstalled)) return "generated file";
    // Under an ordinary name a marker counts only if it was there before.
    return trees && !isNew && (await holdsOnEachSide(file, hasGeneratedMarker)) ? "generated file" : null;
  };
}

/** Whether a path is kept out of the code context and the model's tools. Its own diff is judged by `createExcluder`. */
export function withheldFromContext(globs: readonly string[]): (path: string) => boolean {
  const excludedByUser = pathMatcher(globs, { anywhere: true });
  return (path) => excludedByUser(path) || isNamedLikeArtifact(path);
}

async function readStart(tree: Tree | undefined, path: string): Promise<string | null> {
  const size = (await tree?.sizes([path]))?.[0];
  const bytes = size != null && size <= MAX_SAMPLED_BYTES ? await tree?.read(path) : null;
  if (!bytes) return null;
  const end = bytes.lastIndexOf(10, SAMPLE_BYTES) + 1;
  return decodeSource(bytes.subarray(0, end || SAMPLE_BYTES));
}

interface GeneratedRule {
  matches(path: string): boolean;
  generated: boolean;
}

async function readGeneratedRules(tree: Tree | undefined, folder: string): Promise<GeneratedRule[]> {
  const bytes = await tree?.read(`${folder}.gitattributes`);
  if (!bytes) return [];
  const lines = decodeDocument(bytes).matchAll(
    /^[ \t]*([^#!\s]\S*)(?:[ \t].*)?[ \t]([-!]?)linguist-generated(?:=(\w+))?/gm,
  );
  return [...lines].map(([, pattern = "", unset, value]) => {
    const matches = pathMatcher([pattern], { anywhere: true });
    return {
      matches: (path) => path.startsWith(folder) && matches(path.slice(folder.length)),
      generated: !unset && value !== "false",
    };
  });
}
