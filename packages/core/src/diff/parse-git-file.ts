import { blankFile, blobsDiffer, changesType } from "./file-facts.js";
import type { FileDiff } from "./model.js";
import { gitPath, splitLabel, splitPair, unquoteName } from "./names.js";
import { parseHunks } from "./parse-hunks.js";
import type { PatchReader } from "./patch-reader.js";

const FIELD =
  /^(old mode|new mode|(?:new|deleted) file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)$/s;

/** Reads one file of git's form, from its `diff --git` line. */
export function parseGitFile(reader: PatchReader): FileDiff {
  const start = reader.at;
  let names = splitPair(reader.take(/^diff --git (.*)$/s)?.[1] ?? "", " ");
  const file = blankFile("");
  for (let field = reader.take(FIELD); field; field = reader.take(FIELD)) {
    if (!setField(file, field[1] ?? "", field[2] ?? "")) {
      throw reader.invalid("this header line is malformed", { at: reader.at - 1 });
    }
  }
  // Git writes a change of type, such as file to symlink, as a deletion and an addition, and refuses this form.
  if (changesType(file)) throw reader.invalid("the modes are of two kinds of file", { at: start });
  const oldLabel = reader.take(/^--- (.+)$/s)?.[1];
  if (oldLabel) {
    const newLabel = reader.take(/^\+\+\+ (.+)$/s)?.[1];
    if (!newLabel) throw reader.invalid("expected a +++ line");
    const [oldName, newName] = [splitLabel(oldLabel).name, splitLabel(newLabel).name];
    if (oldName === "/dev/null") file.status = "added";
    else if (newName === "/dev/null") file.status = "deleted";
    else names = [oldName, newName];
    file.hunks = parseHunks(reader);
  } else if (reader.take(/^Binary files .* differ$/s)) {
    file.binary = true;
  } else if (reader.take(/^GIT binary patch$/)) {
    file.binary = true;
    skipBinaryData(reader);
  } else if (blobsDiffer(file) || (file.status === "modified" && !(file.oldMode && file.newMode))) {
    throw reader.invalid(`the file from line ${start + 1} has a header and no content`);
  }
  if (file.status !== "renamed" && file.status !== "copied") {
    file.path = file.oldPath = names ? gitPath(...names) : "";
  }
  if (!file.path || !file.oldPath) throw reader.invalid("the file's name is missing", { at: start });
  return file;
}

function setField(file: FileDiff, name: string, value: string): boolean {
  if (name.includes("mode")) {
    if (name === "new file mode") file.status = "added";
    if (name === "deleted file mode") file.status = "deleted";
    file[name.startsWith("new") ? "newMode" : "oldMode"] = value.trim();
    return /^[0-7]{6} *$/.test(value);
  }
  if (name === "index") {
    const [, oldId, newId, mode] = /^([0-9a-f]+)\.\.([0-9a-f]+)(?: ([0-7]{6}))? *$/.exec(value) ?? [];
    if (!oldId || !newId) return false;
    file.oldBlob = /^0+$/.test(oldId) ? null : oldId;
    file.newBlob = /^0+$/.test(newId) ? null : newId;
    if (mode) file.oldMode = file.newMode = mode;
  } else if (!name.endsWith("index")) {
    file.status = name.startsWith("rename") ? "renamed" : "copied";
    file[name.endsWith("from") ? "oldPath" : "path"] = unquoteName(value);
  }
  return true;
}

function skipBinaryData(reader: PatchReader): void {
  const block = /^(?:literal|delta) \d+$/;
  if (!reader.take(block)) throw reader.invalid("the binary patch is cut short");
  do {
    const start = reader.at;
    while (reader.take(/^[A-Za-z](?:[!-~]{5})+$/));
    const closed = reader.take(/^$/) || reader.peek() === undefined;
    if (!closed || reader.at === start) throw reader.invalid("the binary patch is damaged");
  } while (reader.take(block));
}
