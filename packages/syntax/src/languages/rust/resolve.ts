import { folderOf } from "@vetdiff/utils";
import { type Files, foldersUp, join } from "../../resolve/files.js";
import { type ImportRequest, type Resolution, UNKNOWN } from "../../resolve/model.js";

const OWNS_FOLDER = /(?:^|\/)(?:mod|lib|main|build|(?:bin|tests|examples|benches)\/[^/]+)\.rs$/;

/** A path is found only when all of it names files: the rest could be an item or an inline module. */
export async function resolve(files: Files, from: string, request: ImportRequest): Promise<Resolution> {
  if (request.kind === "module") return resolveModule(files, from, request.specifier);
  const parts = request.specifier.split("::").filter(Boolean);
  const [start = ""] = parts;
  let path: string | null = from;
  if (start === "crate" || start === (await crateName(files, from))) {
    const roots = start === "crate" ? ["lib.rs", "main.rs"] : ["src/lib.rs"];
    const isRoot = start === "crate" && OWNS_FOLDER.test(from) && !from.endsWith("mod.rs");
    if (!isRoot) path = await files.nearest(from, roots);
    parts.shift();
  } else if (!["self", "super"].includes(start) && !(await files.first(childrenOf(from, start))))
    return start ? { kind: "package", name: start } : UNKNOWN;
  for (const part of parts) {
    if (path === null) break;
    if (part === "super") path = await parentOf(files, path);
    else if (part !== "self") path = await files.first(childrenOf(path, part));
  }
  return path === null ? UNKNOWN : { kind: "found", path };
}

async function resolveModule(files: Files, from: string, written: string): Promise<Resolution> {
  const folder = folderOf(from);
  const name = written.replace(/^r#/, "");
  const text = (await files.text(from)) ?? "";
  const declared = /^\w+$/.test(name)
    ? new RegExp(`^([ \\t]*).{0,200}\\bmod (?:r#)?${name};`, "m").exec(text)
    : null;
  const end = declared ? declared.index + declared[0].length - 1 : 0;
  const attributes =
    text
      .slice(Math.max(0, end - 400), end)
      .split(/[;}]/)
      .at(-1) ?? "";
  const custom = name.endsWith(".rs") ? name : /\bpath\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
  const candidates = custom ? [join(folder, custom)] : childrenOf(from, name);
  // Cargo.toml or a `#[path]` can make any file the owner of its folder.
  const found = await files.find([...candidates, ...(custom ? [] : childrenOf(`${folder}mod.rs`, name))]);
  if (found) return found;
  const inside = candidates.filter((path) => path !== null);
  // An indented declaration may be in an inline module, which has a folder of its own.
  return inside.length === 0 || (!custom && declared?.[1] !== "") ? UNKNOWN : files.missing(inside);
}

function childrenOf(path: string, name: string): string[] {
  const folder = OWNS_FOLDER.test(path) ? folderOf(path) : path.replace(/\.rs$/, "/");
  return [`${folder}${name}.rs`, `${folder}${name}/mod.rs`];
}

function parentOf(files: Files, path: string): Promise<string | null> {
  const folder = foldersUp(path)[path.endsWith("/mod.rs") ? 1 : 0] ?? "";
  const owners = [`${folder}mod.rs`, `${folder.slice(0, -1)}.rs`, `${folder}lib.rs`, `${folder}main.rs`];
  return files.first(owners.filter((owner) => owner !== path));
}

async function crateName(files: Files, from: string): Promise<string | undefined> {
  const manifest = await files.nearest(from, ["Cargo.toml"]);
  const text = (manifest && (await files.text(manifest))) ?? "";
  return /^name\s*=\s*"([^"]+)"/m.exec(text)?.[1]?.replaceAll("-", "_");
}
