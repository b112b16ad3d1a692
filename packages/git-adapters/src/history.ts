import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { decodeBytes, formatBytes, parseDiff, VetdiffError } from "@vetdiff/core";
import { git, gitError, textOf, tryGit } from "./runner.js";
import type { Workspace } from "./workspace.js";

/** Questions about commits. Every argument but a name is a full id. What it writes is private, and goes at `close`. */
export interface History {
  readonly emptyTree: string;
  /** The commit that a name leads to, through any tags. Null when there is none. */
  commit(name: string): Promise<string | null>;
  /** The commits of the refs under a prefix such as `refs/remotes/origin/`, the newest first. */
  tips(prefix: string, limit: number): Promise<string[]>;
  /** The newest commit that `commit` shares with any of the others. */
  mergeBase(commit: string, others: readonly string[]): Promise<string | null>;
  /**
   * The tree that `head` would have if its work since `from` had been done on `onto`. A later head differs
   * from it by the author's new work alone. Where the two collide it holds conflict markers.
   */
  replay(options: { head: string; from: string; onto: string }): Promise<string>;
  /** What each commit that `tip` has and the others lack adds to each file. For a merge, what no parent had. */
  additions(tip: string, others: readonly string[]): Promise<Addition[]>;
  /** Copies the objects of these commits and trees that no ref holds into an object directory. */
  pack(wanted: readonly string[], objectDir: string): Promise<void>;
}

export interface Addition {
  commit: string;
  /** The first parent. */
  parent: string | null;
  path: string;
  text: string;
}

const MAX_LOG_BYTES = 256 * 1024 ** 2;
const THROWAWAY = "author vetdiff <vetdiff@invalid> 0 +0000\ncommitter vetdiff <vetdiff@invalid> 0 +0000\n\n";

export function historyOf(workspace: Workspace): History {
  const { context, objects } = workspace;
  /** Exit 1 is an answer for both commands that use this: none, or conflicts. */
  const firstLine = async (args: string[]): Promise<string | null> => {
    const result = await tryGit(context, args);
    if (result.code > 1 || result.code < 0) throw gitError(args, result);
    return textOf(result.stdout).split("\n")[0] || null;
  };
  const throwaway = async (of: string, parent?: string): Promise<string> => {
    const tree = (await objects.find(`${of}^{tree}`))?.id ?? of;
    return workspace.writeObject(
      "commit",
      Buffer.from(`tree ${tree}\n${parent ? `parent ${parent}\n` : ""}${THROWAWAY}`),
    );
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
      return [...new Set(textOf(await git(context, args)).split("\n"))].filter(Boolean);
    },
    mergeBase: async (commit, others) =>
      others.length > 0 ? firstLine(["merge-base", commit, ...others]) : null,
    async replay({ head, from, onto }) {
      // Commits of our own fix the merge's base, which git before 2.40 cannot be told.
      const base = await throwaway(from);
      const args = ["merge-tree", "--write-tree", await throwaway(onto, base), await throwaway(head, base)];
      const tree = await firstLine(args);
      if (tree) return tree;
      throw gitError(args, { code: 1, stderr: "" });
    },
    additions: (tip, others) => additions(workspace, tip, others),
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

async function additions(
  { context }: Workspace,
  tip: string,
  others: readonly string[],
): Promise<Addition[]> {
  const revisions = [tip, ...others.map((id) => `^${id}`)].join("\n");
  const commits = await git(context, ["rev-list", "--reverse", "--stdin"], { input: `${revisions}\n` });
  const patch = [
    "-r",
    "--root",
    "--cc",
    "-U0",
    "--text",
    "-M",
    "--no-ext-diff",
    "--no-textconv",
    "--diff-filter=d",
  ];
  const args = ["diff-tree", "--stdin", ...patch, "--format=commit %H %P"];
  const log = await git(context, args, { input: commits, limit: MAX_LOG_BYTES });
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
  return `\n${decodeBytes(log)}`.split("\ncommit ").flatMap((entry) => {
    const [header = "", ...files] = entry.split(/\ndiff --(?:git|cc) /);
    const [commit = "", ...parents] = header.trim().split(" ");
    const added = `\n${"+".repeat(Math.max(1, parents.length))}`;
    return files.flatMap((file): Addition[] => {
      const body = file.indexOf("\n@@");
      if (body === -1) return [];
      const lines = file
        .slice(body)
        .split(added)
        .slice(1)
        .map((rest) => rest.split("\n", 1)[0]);
      const path = pathIn(file.slice(0, body));
      return lines.length > 0 ? [{ commit, parent: parents[0] ?? null, path, text: lines.join("\n") }] : [];
    });
  });
}

/** The parser of diffs knows how git quotes a name. */
function pathIn(header: string): string {
  const name = header.slice(header.lastIndexOf("\n+++ ") + 1);
  return parseDiff(`--- /dev/null\n${name}\n@@ -0,0 +1 @@\n+\n`)[0]?.path ?? "";
}
