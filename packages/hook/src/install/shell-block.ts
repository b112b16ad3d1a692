import { launcherWord } from "./launcher.js";
import type { GitHookName } from "./model.js";

const BLOCK = /^# vetdiff begin\b.*\r?\n[\s\S]*?^# vetdiff end\r?\n/m;
const SHEBANG = /^#! ?(?:\S*\/env +)?(?:\S*\/)?(?:a|ba|da|k|z)?sh(?:[ \t][^\r\n]*)?\n/;
// Some Python, Perl and Tcl programs start as shell, only to hand themselves to their interpreter.
const HANDS_ITSELF_OVER = /exec\S*\s.*\s"?\$0"?\s/;
const LFS_NOTE = "# vetdiff uploads Git LFS objects too, so there is no need to overwrite this hook for LFS.";

export interface BlockStyle {
  /** Husky's scripts need no shebang and no mode: it runs them with `sh -e`. */
  husky: boolean;
  /** Other clones or repositories run the file too, and there the block does nothing. */
  shared: boolean;
  /** The rest of the file uploads to Git LFS, which must not happen for a push that the review stops. */
  reviewFirst: boolean;
}

/**
 * The lines that go first in a hook. They run the rest of the file as a process of its own, so that no `exit`,
 * `exec` or read of the input keeps the review from running, and the review sees what a formatter has staged.
 */
export function blockFor(name: GitHookName, { husky, shared, reviewFirst }: BlockStyle): string {
  const feed = name === "pre-commit" ? "" : `printf %s "\${vetdiff_input%.}" | `;
  const isWanted = shared ? ' && [ -f "$vetdiff_hook" ]' : "";
  const incomplete = `vetdiff's hook is incomplete. Run: vetdiff hook install ${name}`;
  const rest = [`  ${feed}VETDIFF_HOOK="$PWD:$0" ${husky ? "sh -e " : ""}"$0" "$@" || exit`];
  const review = [
    ...(shared ? [] : [`  [ -f "$vetdiff_hook" ] || { echo "${incomplete}" >&2; exit 2; }`]),
    `  ${feed}sh "$vetdiff_hook" "$@" || exit`,
  ];
  const order = reviewFirst
    ? "the review runs first, then the rest of this file"
    : "the rest of this file runs first, then the review";
  return [
    `# vetdiff begin: ${order}${shared ? ", where it is installed" : ""}.`,
    // `git lfs install` prints this file when it refuses to replace it, and suggests --force.
    ...(name === "pre-push" && !reviewFirst ? [LFS_NOTE] : []),
    `if [ "\${VETDIFF_HOOK-}" != "$PWD:$0" ] && vetdiff_hook=${launcherWord(name)}${isWanted}; then`,
    ...(feed ? ["  vetdiff_input=$(cat; echo .)"] : []),
    ...(reviewFirst ? [...review, ...rest] : [...rest, ...review]),
    "  exit",
    "fi",
    "# vetdiff end",
    "",
  ].join("\n");
}

export function hasBlock(text: string): boolean {
  return BLOCK.test(text);
}

export function withoutBlock(text: string): string {
  return text.replace(BLOCK, "");
}

/** Null when the text is not a shell script that can take the block. */
export function withBlock(text: string, block: string, { husky }: BlockStyle): string | null {
  if (hasBlock(text)) return text.replace(BLOCK, () => block);
  const head = husky ? (/^#!.*\r?\n/.exec(text)?.[0] ?? "") : SHEBANG.exec(text)?.[0];
  if (head === undefined || HANDS_ITSELF_OVER.test(text)) return null;
  return head + block + text.slice(head.length);
}
