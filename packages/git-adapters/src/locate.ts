import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { systemCode, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { type GitContext, gitError, outputText, tryGit } from "./runner.js";

/** Where a repository keeps things. Every path but `prefix` is absolute. */
export interface RepoLocation {
  root: string | null;
  gitDir: string;
  commonDir: string;
  prefix: string;
  indexFile: string;
  objectDir: string;
  /** `sha1` or `sha256`. */
  hash: string;
}

// The last is fatal without a work tree, but only after the others have been printed.
const QUERIES = [
  ["--show-object-format"],
  ["--absolute-git-dir"],
  ["--git-common-dir"],
  ["--git-path", "index"],
  ["--git-path", "objects"],
  ["--show-prefix"],
  ["--show-toplevel"],
];

export async function locate(context: GitContext): Promise<RepoLocation> {
  await checkFolder(context.cwd);
  const { GIT_DIR, GIT_WORK_TREE } = context.env;
  if (!GIT_DIR || GIT_WORK_TREE) return ask(context);
  // With the GIT_DIR of a hook, git takes any current folder for the root. A search finds the true one.
  const [named, found] = await Promise.allSettled([
    ask(context),
    ask({ ...context, env: { ...context.env, GIT_DIR: undefined } }),
  ]);
  if (found.status === "fulfilled") {
    const meant =
      named.status === "fulfilled" ? named.value.gitDir : resolve(found.value.root ?? context.cwd, GIT_DIR);
    if (resolve(found.value.gitDir) === resolve(meant)) return found.value;
  }
  if (named.status === "rejected") throw named.reason;
  return named.value;
}

async function ask(context: GitContext): Promise<RepoLocation> {
  const run = async (questions: string[]) => {
    const args = ["rev-parse", "--path-format=absolute", ...questions];
    const result = await tryGit(context, args);
    if (result.code !== 0 && !result.stderr.includes("must be run in a work tree"))
      throw gitError(args, result);
    return { text: outputText(result.stdout), count: QUERIES.length - (result.code ? 1 : 0) };
  };
  const { text, count } = await run(QUERIES.flat());
  let answers = text.split("\n");
  if (answers[0]?.startsWith("--")) {
    throw new VetdiffError("GIT_FAILED", "This git is too old.", { hint: "Install git 2.39 or later." });
  }
  // Extra lines mean that a folder's name holds a newline, so each query is run alone.
  if (answers.length > count) answers = await Promise.all(QUERIES.map(async (one) => (await run(one)).text));
  const [hash = "", gitDir = "", commonDir = "", indexFile = "", objectDir = "", prefix = "", root] = answers;
  return { root: root || null, gitDir, commonDir, prefix: root ? prefix : "", indexFile, objectDir, hash };
}

/** Spawning git in a missing folder gives ENOENT, which would be reported as a missing git. */
async function checkFolder(cwd: string): Promise<void> {
  let cause: unknown;
  try {
    if ((await stat(cwd)).isDirectory()) return;
  } catch (error) {
    if (!["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(systemCode(error) ?? ""))
      throw toVetdiffError(error);
    cause = error;
  }
  throw new VetdiffError("FILE_NOT_FOUND", `There is no folder ${cwd}.`, {
    hint: "Check the path given to -C.",
    cause,
  });
}
