import type { Change, HunkIssue, Issue, Review, SnapshotStore } from "@vetdiff/core";
import { findOwnWork, type OwnWork, type TurnOrigin, unreadNotices } from "./own-work.js";
import type { SplitFile } from "./pending/hunks.js";
import { gap } from "./pending/spans.js";
import { look, noticesOf } from "./pending/view.js";
import type { TurnPorts } from "./ports.js";
import { inSession } from "./session.js";
import { readRecord, writeRecord } from "./store/records.js";

interface IssueRecord {
  issues: (HunkIssue & { hunk: string })[];
}

const ISSUES = "issues.json";

export interface FrozenTurn extends Omit<OwnWork, "old" | "current"> {
  change: Change;
  notices: string[];
  attach(review: Review): Promise<void>;
}

/**
 * The turn's own work as a change to review: the pending hunks, without what merges and checkouts brought in, and
 * with the new files that it hid from git. The turn stays as it is. Pass the review to `attach`, and its issues
 * are listed beside their hunks for as long as those keep their ids.
 */
export function freezeTurn(
  ports: TurnPorts,
  { from, start, ...options }: Parameters<SnapshotStore["change"]>[2] & TurnOrigin = {},
): Promise<FrozenTurn> {
  return inSession(ports, async (session) => {
    const { store } = session;
    const view = await look(session);
    const { old, current, ...work } = await findOwnWork(store, view, { from, start });
    const change = await store.change(old, current, options);
    if (old === current && !from)
      change.hint =
        view.files.length === 0 ? "no hunks are pending" : "no pending hunk is the turn's own work";
    const attach = async (review: Review): Promise<void> => {
      const covered = new Set(review.coverage.map(({ file }) => file));
      const others = view.files
        .filter(({ path }) => !covered.has(path))
        .flatMap((file) => file.hunks.map(({ id }) => id));
      const earlier = await readHunkIssues(store);
      const kept = others.flatMap((hunk) => (earlier.get(hunk) ?? []).map((issue) => ({ ...issue, hunk })));
      const issues = review.issues.flatMap((issue) => {
        const { id, fingerprint, severity, title } = issue;
        const hunk = nearestHunk(view.files, issue);
        return hunk
          ? [{ hunk, id, fingerprint, severity, title, has_patch: issue.suggested_patch !== null }]
          : [];
      });
      await writeRecord(store, ISSUES, { issues: [...kept, ...issues] } satisfies IssueRecord);
    };
    return {
      ...work,
      change,
      notices: [...session.notices, ...noticesOf(view), ...unreadNotices(work)],
      attach,
    };
  });
}

/** The issues of each hunk, by its id. */
export async function readHunkIssues(store: SnapshotStore): Promise<Map<string, HunkIssue[]>> {
  // They only decorate the hunks, so a damaged record must not keep those from being listed.
  const record = await readRecord<IssueRecord>(store, ISSUES, ["issues"]).catch(() => null);
  const byHunk = new Map<string, HunkIssue[]>();
  for (const { hunk, ...issue } of record?.issues ?? [])
    byHunk.set(hunk, [...(byHunk.get(hunk) ?? []), issue]);
  return byHunk;
}

function nearestHunk(files: readonly SplitFile[], issue: Issue): string | undefined {
  const [first, last] = [(issue.line_start ?? 1) - 1, (issue.line_end ?? 1) - 1];
  const distances = files
    .find(({ path }) => path === issue.file)
    ?.hunks.map(({ id, part }) => {
      if (typeof part === "string")
        return { id, distance: issue.line_start === null ? -1 : Number.MAX_VALUE };
      const [from, to] = issue.side === "old" ? [part.oldFrom, part.oldTo] : [part.newFrom, part.newTo];
      return { id, distance: gap([first, last], to > from ? [from, to - 1] : [from - 0.5, from - 0.5]) };
    });
  return distances?.sort((a, b) => a.distance - b.distance)[0]?.id;
}
