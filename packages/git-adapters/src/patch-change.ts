import { type Change, decodeDocument, type FileDiff, parseDiff } from "@vetdiff/core";
import { Budget } from "./budget.js";
import { markStandIn } from "./content/patch-filters.js";
import { hasTextName } from "./content-kind.js";
import type { ChangeOptions } from "./options.js";
import { MAX_MESSAGE_LENGTH, MAX_MESSAGES, shortenMessage } from "./revisions.js";

/** A patch file as a change with no trees. It needs neither git nor a repository. */
export function patchChange(diff: string | Uint8Array, options: ChangeOptions = {}): Change {
  const { change } = readPatch(diff, options);
  return { ...change, files: change.files.map(markStandIn) };
}

/** Also returns the files that were not selected. */
export function readPatch(
  diff: string | Uint8Array,
  options: ChangeOptions,
): { change: Change; all: FileDiff[] } {
  const bytes = typeof diff === "string" ? Buffer.from(diff) : diff;
  new Budget(options.maxBytes).spend(bytes);
  const all = parseDiff(diff);
  for (const file of all) {
    if (!file.binary || !hasTextName(file)) continue;
    file.binary = false;
    file.unreadable = "the diff shows this text file as binary: make it again with --text";
  }
  const files = all.filter(({ path, oldPath }) => options.select?.({ path, oldPath }) ?? true);
  const messages = mailMessages(decodeDocument(bytes));
  const change: Change = {
    kind: "diff",
    label: "patch",
    files,
    trees: null,
    branch: null,
    commit: null,
    messages,
  };
  if (!all.length) change.hint = "the diff changes nothing";
  return { change, all };
}

/** The commit messages in the output of `git format-patch`. */
function mailMessages(text: string): string[] {
  const mails = text.split(/^From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001\n/m).slice(1);
  return mails.slice(-MAX_MESSAGES).flatMap((mail) => {
    const [head = ""] = mail.slice(0, MAX_MESSAGE_LENGTH * 2).split(/^(?:---$|diff --git )/m, 1);
    const [headers = "", ...body] = head.split("\n\n");
    const subject = /^Subject: (.*)/m.exec(headers.replace(/\n[ \t]/g, " "))?.[1];
    if (!subject) return [];
    const title = decodeWords(subject).replace(/^\[.*?\] */, "");
    return shortenMessage([title, ...body].join("\n\n"));
  });
}

/** Git writes a subject that is not ASCII as `=?UTF-8?q?caf=C3=A9?=`. */
function decodeWords(subject: string): string {
  return subject.replace(/=\?UTF-8\?q\?(.*?)\?=(?: (?==\?))?/gi, (_, word: string) => {
    const bytes = word.replace(/=([0-9A-F]{2})/g, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    return Buffer.from(bytes, "latin1").toString();
  });
}
