// A server's gate, built from the SDK's steps. Each push is judged by the rules on `main` as it was before the push,
// so a push cannot loosen the rules that judge it. The pre-receive hook itself is:
//   exec node own-gate.mjs
import { text } from "node:stream/consumers";
import { formatReview, loadChange, loadRules, reviewChange, withGitProject } from "@vetdiff/sdk";

/** @param {string} id */
const isZero = (id) => /^0+$/.test(id);
const updates = (await text(process.stdin)).trim().split("\n");

// An error ends the process with a code other than 0, which refuses the push too.
await withGitProject({}, async (project) => {
  const history = await project.repository.history();
  const main = await history.commit("refs/heads/main");
  // Before the first push there is no main, and the defaults apply.
  const rules = await loadRules(
    project,
    {},
    main ? { kind: "commit", commit: main } : { kind: "files", files: {} },
  );
  for (const [old = "", tip = "", ref] of updates.map((line) => line.split(" "))) {
    if (isZero(tip)) continue;
    // A new branch starts where it left main. An id of zeros stands for the empty tree.
    const base = isZero(old) && main ? ((await history.mergeBase(tip, [main])) ?? old) : old;
    const change = await loadChange(project, {
      change: { kind: "range", old: base, new: tip, ref },
      maxDiffBytes: rules.settings.maxDiffBytes,
    });
    const review = await reviewChange(project, change, rules, {
      hideModelAddress: true,
      distrustMarkers: true,
    });
    console.error(formatReview(review, { format: "text" }));
    if (review.verdict === "fail" || review.verdict === "incomplete") process.exitCode = 1;
  }
});
