import { type Change, type ChangeSpec, decodeBytes } from "@vetdiff/core";
import { memoize } from "@vetdiff/utils";
import { readAdditions } from "./additions.js";
import type { ChangeOptions } from "./options.js";
import { type Commit, listCommits } from "./refs.js";
import type { Workspace } from "./workspace.js";

type ChangeHistory = NonNullable<Change["history"]>;
type Message = Awaited<ReturnType<ChangeHistory["messages"]>>[number];
type Range = Extract<ChangeSpec, { kind: "range" }>;

export interface HistoryRange extends Pick<ChangeOptions, "select"> {
  /** The full id of the newest commit, or of a tag. */
  tip: string;
  /** The full ids of commits whose history is left out. */
  known: readonly string[];
  /** Where the change's own diff starts. A single commit on top of it is that diff, and is not read again. */
  base?: string | null;
}

const NO_COMMIT = "0".repeat(40);
const MAX_CHANGE_BYTES = 256 * 1024 ** 2;

/** What `tip` has and the known commits lack. Nothing is read until it is asked for. */
export function changeHistory(
  workspace: Workspace,
  { tip, known, base, select }: HistoryRange,
  diff: (workspace: Workspace, range: Range, options: ChangeOptions) => Promise<Change>,
): ChangeHistory {
  const list = memoize<void, Promise<Commit[]>>(() =>
    listCommits(workspace.context, ["--reverse", "--topo-order"], [tip, ...known.map((id) => `^${id}`)]),
  );
  return {
    async messages() {
      const commits = (await list()).map(async ({ id }): Promise<Message> => {
        const { message } = await readObject(workspace, id);
        return { of: "commit", name: id, text: message };
      });
      return [...(await Promise.all(commits)), ...(await tagMessages(workspace, tip))];
    },
    async additions() {
      const commits = await list();
      if (commits.length === 1 && (commits[0]?.parents[0] ?? null) === base) return [];
      const ids = commits.map(({ id }) => id);
      const additions = await readAdditions(workspace, ids);
      return additions.filter(({ path }) => select?.({ path, oldPath: path }) ?? true);
    },
    async startingPoints() {
      const commits = await list();
      const own = new Set(commits.map(({ id }) => id));
      const outside = commits.flatMap(({ parents }) => parents).filter((id) => !own.has(id));
      // In a shallow clone the commits may seem to start from nothing.
      return outside.length > 0 ? [...new Set(outside)] : known.slice(0, 1);
    },
    compare: (old, commit, paths) =>
      diff(
        workspace,
        { kind: "range", old: old ?? NO_COMMIT, new: commit },
        { maxBytes: MAX_CHANGE_BYTES, select: ({ path }) => paths?.includes(path) ?? true },
      ),
  };
}

/** An annotated tag may point at another, so there can be several. */
async function tagMessages(workspace: Workspace, id: string): Promise<Message[]> {
  if ((await workspace.objects.find(id))?.type !== "tag") return [];
  const { header, message } = await readObject(workspace, id);
  const field = (key: string) => new RegExp(`^${key} (.*)`, "m").exec(header)?.[1] ?? "";
  return [
    { of: "tag", name: field("tag"), text: message },
    ...(await tagMessages(workspace, field("object"))),
  ];
}

/** A commit or a tag is lines of headers, an empty line, and its message. */
async function readObject({ objects }: Workspace, id: string): Promise<{ header: string; message: string }> {
  const [header = "", ...paragraphs] = decodeBytes(await objects.read(id)).split("\n\n");
  return { header, message: paragraphs.join("\n\n") };
}
