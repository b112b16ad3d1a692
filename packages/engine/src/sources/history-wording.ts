import type { Draft } from "../issues/build.js";

const REVOKE = "If it has been pushed or shared, revoke it.";

/** A check's finding in a file as one commit had it. */
export function inCommit(draft: Draft, commit: string): Draft {
  const id = commit.slice(0, 12);
  const what = draft.line_start === null ? "this file" : `it on line ${draft.line_start}`;
  return {
    ...withoutLines(draft),
    commit,
    title: `${draft.title}, in commit ${id}`,
    rationale: `Commit ${id} adds ${what}. Whatever later commits do, anyone who can read the history can find it there.`,
    recommendation: `Take it out of that commit with git rebase -i, or squash the commit with the one that removes it. ${REVOKE}`,
  };
}

/** A check's finding in the message of a commit or a tag. */
export function inMessage(draft: Draft, { of, name }: { of: "commit" | "tag"; name: string }): Draft {
  const owner = of === "tag" ? `tag ${name}` : `commit ${name.slice(0, 12)}`;
  const repair =
    of === "tag"
      ? "Make the tag again without it, with git tag --force --annotate."
      : "Reword the message with git commit --amend, or for an earlier commit with git rebase -i.";
  return {
    ...withoutLines(draft),
    ...(of === "commit" && { commit: name }),
    title: `${draft.title}, in the message of ${owner}`,
    rationale: `It is on line ${draft.line_start ?? 1} of the message, which is published with the ${of}.`,
    recommendation: `${repair} ${REVOKE}`,
  };
}

/** Its line numbers are not those of the reviewed diff, so no comment, annotation or patch may use them. */
function withoutLines(draft: Draft): Draft {
  return { ...draft, line_start: null, line_end: null, suggested_patch: null };
}
