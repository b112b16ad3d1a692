import { blankFile } from "./file-facts.js";
import type { FileDiff } from "./model.js";
import { plainPath, splitLabel, splitPair, unquoteName } from "./names.js";
import { parseHunks } from "./parse-hunks.js";
import type { PatchReader } from "./patch-reader.js";

// Each looks ahead first, so that a long line which does not match is not searched from every place in it.
const DIFFER = /^(Binary files|Files|Symbolic links) (?=.+ and .+$)(.+) differ$/s;
const RETYPED =
  /^File (?=.+ is an? [a-z ]{1,30}$)(.+) is an? [a-z ]{1,30} while file (.+) is an? [a-z ]{1,30}$/s;

/** The two folders that `diff -r` compared, each with its final slash, once a file has shown them. */
export interface Roots {
  old?: string;
  new?: string;
}

/** Reads one file of `diff -u`, from its `---` line. */
export function parsePlainFile(reader: PatchReader, roots: Roots): FileDiff {
  const before = splitLabel(reader.peek()?.slice(4) ?? "");
  const after = splitLabel(reader.peek(1)?.slice(4) ?? "");
  const file = fileOf(before.name, after.name, roots);
  if (!file.path) throw reader.invalid("the file's name is missing");
  reader.at += 2;
  file.hunks = parseHunks(reader);
  const [first] = file.hunks;
  if (isAbsent(before) && first?.oldStart === 0 && file.hunks.length === 1) file.status = "added";
  else if (isAbsent(after) && first?.newStart === 0 && file.hunks.length === 1) file.status = "deleted";
  return file;
}

/** Reads a line that reports a difference without showing it. Returns null for any other line. */
export function parseNotice(reader: PatchReader, roots: Roots): FileDiff | null {
  const only = reader.take(/^Only in (.+?): (.+)$/s);
  if (only) {
    const path = `${unquoteName(only[1] ?? "").replace(/\/$/, "")}/${unquoteName(only[2] ?? "")}`;
    return { ...blankFile(path), unreadable: "the diff names it without its content: run diff with -N" };
  }
  const submodule = reader.take(/^Submodule (.+) [0-9a-f]+\.{2,3}[0-9a-f]+(?: \([^()]*\))?:?$/s);
  if (submodule) {
    while (reader.take(/^ {2}[<>] /));
    const unreadable = "the diff only sums up this submodule: run git diff with --submodule=short";
    return { ...blankFile(submodule[1] ?? ""), unreadable };
  }
  const differ = reader.take(DIFFER);
  const retyped = differ ? null : reader.take(RETYPED);
  const [oldName, newName] = retyped?.slice(1) ?? splitPair(differ?.[2] ?? "", " and ") ?? [];
  if (!oldName || !newName) return null;
  const file = fileOf(oldName, newName, roots);
  if (differ?.[1] === "Binary files") return { ...file, binary: true };
  return { ...file, unreadable: "the diff says that it differs, and not how" };
}

/** Gives a file from an `Only in` line its side and its path, now that the roots are known. */
export function placeLoneFile(file: FileDiff, roots: Roots): void {
  const isAdded = roots.new && file.path.startsWith(roots.new);
  const root = isAdded ? roots.new : roots.old;
  if (!root || !file.path.startsWith(root)) return;
  file.path = file.oldPath = file.path.slice(root.length);
  file.status = isAdded ? "added" : "deleted";
}

function fileOf(oldName: string, newName: string, roots: Roots): FileDiff {
  const path = plainPath(oldName, newName);
  if (oldName.endsWith(`/${path}`) && newName.endsWith(`/${path}`) && oldName !== newName) {
    roots.old = oldName.slice(0, -path.length);
    roots.new = newName.slice(0, -path.length);
  }
  return blankFile(path);
}

/** `diff -N` dates an absent file at the start of 1970, in the local zone. */
function isAbsent({ name, stamp }: { name: string; stamp: string }): boolean {
  if (name === "/dev/null" || stamp === "(nonexistent)") return true;
  return Date.parse(stamp) === 0 || /^(?:1970-01-01|Thu Jan +1) \d\d:[03]0:00(?:\.0+| 1970)?$/.test(stamp);
}
