import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { decodeBytes, parseDiff, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/core/internal";
import { autoMerge, replay } from "./merges/auto-merge.js";
import { git, gitError, textOf, tryGit } from "./runner.js";
import type { Workspace } from "./workspace.js";

/** Questions about commits. Every argument but a name is a full id. What it writes is private, and goes at `close`. */
export interface History {
  readonly emptyTree: string;
  /** The commit that a name leads to, through any tags. Null when there is none. */
  commit(name: string): Promise<string | null>;
  /** The commits of the refs under a prefix such as `refs/remotes/origin/`, the newest first. */
  tips(prefix: string, limit: number): Promise<string[]>;
  /** Every branch. Unlike a name, which a tag can stand in for, this is exact. */
  branches(): Promise<{ ref: string; commit: string; isHead: boolean }[]>;
  /** The newest commit that `commit` shares with any of the others. */
  mergeBase(commit: string, others: readonly string[]): Promise<string | null>;
  /** All such commits, where none holds the others: a branch that merged two of them has two. */
  mergeBases(commit: string, others: readonly string[]): Promise<string[]>;
  /** The tree that git makes of these commits with nobody's help. Where they collide it holds conflict markers. */
  autoMerge(commits: readonly string[]): Promise<string>;
  /**
   * The tree that `head` would have if its work since `from` had been done on `onto`. A later head differs
   * from it by the author's new work alone. Where the two collide it holds conflict markers.
   */
  replay(options: { head: string; from: string; onto: string }): Promise<string>;
  /** The commits that `tip` has and the others lack, the oldest first, each with its parents. */
  commits(tip: string, others: readonly string[]): Promise<{ id: string; parents: string[] }[]>;
  /** What each commit adds to each file. For a merge, what no parent had. */
  additions(commits: readonly string[]): Promise<Addition[]>;
  /** Copies the objects of these commits and trees that no ref holds into an object directory. */
  pack(wanted: readonly string[], objectDir: string): Promise<void>;
}

export interface Addition {
  commit: string;
  /** The first parent. */
  parent: string | null;
  path: string;
  /** The new lines and those around them, a character for each byte. Null where git will not show them. */
  text: string | null;
}

const MAX_LOG_BYTES = 256 * 1024 ** 2;

export function historyOf(workspace: Workspace): History {
  const { context, objects } = workspace;
  const mergeBases = async (commit: string, others: readonly string[]): Promise<string[]> => {
    if (others.length === 0) return [];
    const args = ["merge-base", "--all", commit, ...others];
    const result = await tryGit(context, args);
    // Exit 1 means that there is none.
    if (result.code > 1 || result.code < 0) throw gitError(args, result);
    return linesOf(result.stdout);
  };
  return {
    emptyTree: workspace.emptyTree,
    async commit(name) {
      const found = await objects.find(name);
      return (found && (await objects.find(`${found.id}^{commit}`))?.id) ?? null;
    },
    async tips(prefix, limit) {
      const args = [
        "for-each-ref",
        "--sort=-committerdate",
        `--count=${limit}`,
        "--format=%(objectname)",
        prefix,
      ];
      return [...new Set(linesOf(await git(context, args)))];
    },
    async branches() {
      const args = ["for-each-ref", "--format=%(HEAD)%(objectname) %(refname)", "refs/heads/"];
      return linesOf(await git(context, args)).map((line) => {
        const [commit = "", ref = ""] = line.slice(1).split(" ");
        return { ref, commit, isHead: line.startsWith("*") };
      });
    },
    mergeBase: async (commit, others) => (await mergeBases(commit, others))[0] ?? null,
    mergeBases,
    autoMerge: (commits) => autoMerge(workspace, commits),
    replay: (options) => replay(workspace, options),
    async commits(tip, others) {
      const input = [tip, ...others.map((id) => `^${id}`), ""].join("\n");
      const args = ["rev-list", "--reverse", "--topo-order", "--parents", "--stdin"];
      return linesOf(await git(context, args, { input })).map((line) => {
        const [id = "", ...parents] = line.split(" ");
        return { id, parents };
      });
    },
    additions: (commits) => additions(workspace, commits),
    async pack(wanted, objectDir) {
      mkdirSync(join(objectDir, "pack"), { recursive: true, mode: 0o700 });
      const held = await git(context, ["for-each-ref", "--format=^%(objectname)"]);
      const input = Buffer.concat([Buffer.from(wanted.map((id) => `${id}\n`).join("")), held]);
      const pack = await git(context, ["pack-objects", "--revs", "--stdout", "-q"], { input });
      await git(context, ["index-pack", "--stdin"], {
        input: pack,
        env: { GIT_OBJECT_DIRECTORY: objectDir },
      });
    },
  };
}

function linesOf(stdout: Buffer): string[] {
  return textOf(stdout).split("\n").filter(Boolean);
}

async function additions({ context }: Workspace, commits: readonly string[]): Promise<Addition[]> {
  const patch = "-r --root --cc -U3 --text -M --no-ext-diff --no-textconv --diff-filter=d".split(" ");
  const args = ["diff-tree", "--stdin", ...patch, "--encoding=UTF-8", "--format=commit %H %P"];
  const log = await git(context, args, { input: `${commits.join("\n")}\n`, limit: MAX_LOG_BYTES });
  if (log.length > MAX_LOG_BYTES) {
    throw new VetdiffError(
      "DIFF_TOO_LARGE",
      `The commits, one by one, add over ${formatBytes(MAX_LOG_BYTES)}.`,
      {
        hint: "Push fewer commits at a time.",
      },
    );
  }
  // No line of a patch starts with a letter, so these two headers cannot be forged by content.
  return `\n${log.toString("latin1")}`.split("\ncommit ").flatMap((entry) => {
    const [header = "", ...files] = entry.split(/\ndiff --(?:git|cc) /);
    const [commit = "", ...parents] = header.trim().split(" ");
    const parent = parents[0] ?? null;
    const added = "+".repeat(Math.max(1, parents.length));
    return files.flatMap((file): Addition[] => {
      const body = file.indexOf("\n@@");
      if (body === -1) {
        // The diff of a merge does not heed --text.
        if (!file.includes("\nBinary files ")) return [];
        const name = file.slice(0, file.indexOf("\n")).replace(/^"?/, "+++ $&b/");
        return [{ commit, parent, path: pathIn(name), text: null }];
      }
      const lines = file.slice(body).split("\n");
      if (!lines.some((line) => line.startsWith(added))) return [];
      // Only the unchanged line above it tells what a private key's new body is.
      const shown = lines.filter((line) => line.startsWith(added) || (added === "+" && line.startsWith(" ")));
      const text = shown.map((line) => line.slice(added.length)).join("\n");
      return [{ commit, parent, path: pathIn(file.slice(file.lastIndexOf("\n", body - 1) + 1, body)), text }];
    });
  });
}

/** The parser of diffs knows how git quotes a name in a `+++` line. */
function pathIn(line: string): string {
  const name = decodeBytes(Buffer.from(line, "latin1"));
  return parseDiff(`--- /dev/null\n${name}\n@@ -0,0 +1 @@\n+\n`)[0]?.path ?? "";
}
