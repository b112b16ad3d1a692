import { folderOf } from "@vetdiff/utils";
import { asFolder, type Files, foldersUp, join } from "../../resolve/files.js";
import { type ImportRequest, type Resolution, UNKNOWN } from "../../resolve/model.js";

export async function resolve(files: Files, from: string, request: ImportRequest): Promise<Resolution> {
  const dots = /^\.*/.exec(request.specifier)?.[0].length ?? 0;
  const parts = request.specifier.slice(dots).split(".").filter(Boolean);
  if (dots > 0) {
    const path = join(folderOf(from), "../".repeat(dots - 1) + parts.join("/"));
    if (path === null) return UNKNOWN;
    return (await find(files, path, request, parts.length === 0)) ?? folderOrMissing(files, path);
  }
  const [top] = parts;
  if (!top) return UNKNOWN;
  for (const root of await rootsFor(files, from)) {
    const found = await find(files, root + parts.join("/"), request);
    if (found) return found;
    const init = await files.text(`${root}${top}/__init__.py`);
    if (init === null) continue;
    // Such a package has parts that are installed from elsewhere.
    if (/extend_path|declare_namespace|__path__|sys\.modules/.test(init)) return UNKNOWN;
    return folderOrMissing(files, root + parts.join("/"));
  }
  return { kind: "package", name: top };
}

/** A folder inside a package is not searched, so its `json.py` does not stand for `import json`. */
async function rootsFor(files: Files, from: string): Promise<string[]> {
  const roots: string[] = [];
  for (const folder of foldersUp(from)) {
    if (folder && (await files.first([`${folder}__init__.py`]))) continue;
    const isProject = !folder || (await files.first([`${folder}pyproject.toml`, `${folder}setup.py`]));
    if (isProject) roots.push(folder, `${folder}src/`, `${folder}lib/`);
    else if (roots.length === 0) roots.push(folder);
  }
  return roots;
}

async function find(files: Files, path: string, { names }: ImportRequest, isFolder = false) {
  const folder = asFolder(path);
  const found = await files.find(candidatesFor(path).slice(0, isFolder ? 2 : undefined));
  if (found) return found;
  // A member shows that a namespace package is there, without listing the tree.
  const member = await files.first(
    names.slice(0, 3).flatMap(({ imported }) => candidatesFor(folder + imported)),
  );
  return member === null ? null : ({ kind: "found", path: folder } as const);
}

async function folderOrMissing(files: Files, path: string): Promise<Resolution> {
  if (await files.hasFolder(asFolder(path))) return { kind: "found", path: asFolder(path) };
  // `a.b.c` where `a/b.py` is a module that makes up its own submodules.
  const parent = folderOf(path).slice(0, -1);
  const native = ["c", "cpp", "cc", "rs", "py.in"].map((ending) => `${path}.${ending}`);
  return (await files.first([`${parent}.py`, ...native])) ? UNKNOWN : files.missing(candidatesFor(path));
}

function candidatesFor(path: string): string[] {
  const init = `${asFolder(path)}__init__`;
  return [`${init}.py`, `${init}.pyi`, `${path}.py`, `${path}.pyi`, `${path}.pyx`];
}
