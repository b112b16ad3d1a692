import { fieldsOf, folderOf } from "@vetdiff/utils";
import { asFolder, type Files, foldersUp, join, stringsIn } from "./files.js";
import { type Request, type Resolution, UNKNOWN } from "./model.js";

const USUAL_GO_FILES = "doc types main client server config errors api service util utils".split(" ");

export async function resolveGo(files: Files, from: string, specifier: string): Promise<Resolution> {
  const manifest = await files.nearest(from, ["go.mod"]);
  const text = (manifest && (await files.text(manifest))) ?? "";
  const module = /^module\s+"?([^\s"]+)/m.exec(text)?.[1];
  if (!manifest || !module) return UNKNOWN;
  if (!`${specifier}/`.startsWith(`${module}/`)) return { kind: "package", name: specifier };
  const path = join(folderOf(manifest), `.${specifier.slice(module.length)}`);
  if (path === null) return UNKNOWN;
  const folder = asFolder(path);
  const usual = [specifier.split("/").at(-1), ...USUAL_GO_FILES].map((name) => `${folder}${name}.go`);
  if (path === "" || (await files.first(usual)) || (await files.hasFolder(folder)))
    return { kind: "found", path: folder };
  // Another module may have a path that starts with this one's.
  const required = text.split(/\s+/).filter((word) => word.startsWith(`${module}/`));
  const other = required.find((name) => `${specifier}/`.startsWith(`${name}/`));
  return other ? { kind: "package", name: other } : files.missing(usual.slice(0, 1));
}

/** Never missing, since a library or a generator may supply any class. */
export async function resolveJava(files: Files, from: string, { specifier, names }: Request) {
  const parts = [...specifier.split("."), names[0]?.imported ?? ""];
  const type = parts.findIndex((part) => /^[A-Z]/.test(part));
  if (type < 0) return UNKNOWN;
  const file = `${parts.slice(0, type + 1).join("/")}.java`;
  const roots = foldersUp(from).flatMap((folder) => [folder, `${folder}src/main/java/`]);
  return (await files.find(roots.map((root) => root + file))) ?? UNKNOWN;
}

/** The build sets the search path, so only an include that starts with a dot can be missing. */
export async function resolveInclude(files: Files, from: string, { specifier, kind }: Request) {
  if (specifier.startsWith(".")) return resolveFile(files, join(folderOf(from), specifier));
  const inside = kind === "system" ? ["include/"] : ["", "include/", "src/"];
  const roots = foldersUp(from).flatMap((folder) => inside.map((name) => folder + name));
  return (await files.find(roots.map((root) => join(root, specifier)))) ?? UNKNOWN;
}

export async function resolveRuby(files: Files, from: string, specifier: string): Promise<Resolution> {
  const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
  const lines = ((await files.text(from)) ?? "").split("\n");
  const spellings = [specifier, specifier.replace(/^\.\//, "")].flatMap((each) => [`"${each}"`, `'${each}'`]);
  const isRelative = (line: string) =>
    line.includes("require_relative") && spellings.some((each) => line.includes(each));
  const beside = join(folderOf(from), file);
  if (lines.some(isRelative))
    return (await files.find([join(folderOf(from), specifier)])) ?? resolveFile(files, beside);
  if (specifier.startsWith(".")) return (await files.find([beside])) ?? UNKNOWN;
  const roots = foldersUp(from).flatMap((folder) => ["lib/", "test/", "spec/"].map((name) => folder + name));
  const found = await files.find(roots.map((root) => join(root, file)));
  return found ?? { kind: "package", name: specifier.split("/")[0] ?? specifier };
}

export async function resolvePhp(files: Files, from: string, request: Request): Promise<Resolution> {
  const { specifier, names } = request;
  if (/[./]/.test(specifier)) {
    const path = join(folderOf(from), specifier.replace(/^\//, "./"));
    const found = await files.find([path]);
    if (found) return found;
    // Without `__DIR__` the path is also looked for from the running script and on the include path.
    const lines = ((await files.text(from)) ?? "").split("\n");
    const tail = specifier.replace(/^\.\//, "");
    const isAnchored = lines.some((line) => line.includes(tail) && /__DIR__|__FILE__/.test(line));
    return isAnchored ? resolveFile(files, path) : UNKNOWN;
  }
  const manifest = await files.nearest(from, ["composer.json"]);
  if (manifest === null) return UNKNOWN;
  const composer = await files.json(manifest);
  const type = [...specifier.split("\\"), names[0]?.imported].filter(Boolean).join("\\");
  const candidates = [composer?.autoload, composer?.["autoload-dev"]]
    .flatMap((section) => Object.entries(fieldsOf(fieldsOf(section)["psr-4"])))
    .filter(([prefix]) => type.startsWith(prefix))
    .flatMap(([prefix, folders]) =>
      stringsIn(folders).map(
        (folder) => `./${folder}/${type.slice(prefix.length).replaceAll("\\", "/")}.php`,
      ),
    );
  // Other packages may share the prefix, so a class is never missing.
  return (await files.find(candidates.map((path) => join(folderOf(manifest), path)))) ?? UNKNOWN;
}

async function resolveFile(files: Files, path: string | null): Promise<Resolution> {
  return path === null ? UNKNOWN : ((await files.find([path])) ?? files.missing([path]));
}
