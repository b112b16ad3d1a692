import type { Change, HunkIssue, Issue, Review, SnapshotStore } from "@vetdiff/core";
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

/**
 * The pending hunks as a change to review. The turn stays as it is. Pass the review to `attach`, and its
 * issues are listed beside their hunks for as long as those keep their ids. With `from`, the change starts
 * at that pinned tree, wherever the baseline is.
 */
export function freezeTurn(
  ports: TurnPorts,
  { from, ...options }: Parameters<SnapshotStore["change"]>[2] & { from?: string } = {},
): Promise<{ change: Change; notices: string[]; attach(review: Review): Promise<void> }> {
  return inSession(ports, async (session) => {
    const { store } = session;
    const view = await look(session);
    const change = await store.change(from ?? view.state.baseline, view.capture.tree, options);
    if (view.files.length === 0 && !from) change.hint = "no hunks are pending";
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
    return { change, notices: [...session.notices, ...noticesOf(view)], attach };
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
