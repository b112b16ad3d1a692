import { inlineComment } from "../comments/inline.js";
import type { OpenPull } from "../open-pull.js";
import { CodeFinder } from "./code.js";
import { type Outcome, wholeReview } from "./conclude.js";
import type { Memory } from "./memory.js";
import type { PreparedPull, Reviews } from "./prepare-pull.js";
import { recheck } from "./recheck.js";
import { reconcile } from "./reconcile.js";

// More at once runs into hosts' limits on new content. The others are in the summary.
const MAX_NEW_COMMENTS = 30;

/** Weighs this run's issues with the earlier ones, and plans the comments. */
export async function judge(
  { forge, pull }: OpenPull,
  prepared: PreparedPull,
  reviews: Reviews,
  memory: Memory,
  options: { incremental?: boolean; local?: boolean },
): Promise<Outcome> {
  const { scope, whole, change, rules } = prepared;
  const finder = new CodeFinder(whole);
  const raised = [];
  for (const [origin, review, source] of [
    ["check", reviews.checks, whole],
    ["lens", reviews.lenses, change],
  ] as const) {
    for (const issue of review.issues.filter((each) => each.origin === origin))
      raised.push({ issue, tracked: await finder.track(issue, source) });
  }
  const { earlier, waivers, checkpoint } = memory;
  const findings = {
    ...reviews,
    raised,
    waivers,
    isFull: options.incremental === false,
    dismissals: rules.dismissals ?? [],
    head: pull.head,
  };
  const entries = await reconcile(earlier, findings, finder);
  const rechecked = await recheck(entries, { prepared, lenses: reviews.lenses, finder, head: pull.head });
  let room = MAX_NEW_COMMENTS;
  for (const entry of entries) {
    const comment =
      entry.state === "open" && entry.issue && !entry.thread && room > 0
        ? inlineComment(entry.issue, entry.tracked, whole.files, forge)
        : null;
    if (comment && comment.body.length <= forge.maxBody && room--) entry.comment = comment;
  }
  const lenses = options.local ? [] : rules.lenses.map(({ id }) => id);
  return {
    review: wholeReview({ ...reviews, lenses: rechecked }, entries, scope),
    entries,
    scope,
    head: pull.head,
    previous: checkpoint,
    hidesResolver: forge.hidesResolver,
    lenses,
  };
}
