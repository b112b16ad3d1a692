import { fieldsOf, folderOf } from "@vetdiff/utils";
import { asFolder, type Files, type Json, join, stringsIn } from "../../resolve/files.js";
import { type ImportRequest, type Resolution, UNKNOWN } from "../../resolve/model.js";
import { aliasesFor } from "./tsconfig.js";

const ENDINGS = "ts tsx js jsx d.ts mjs cjs mts cts json vue svelte node coffee".split(" ");
const PLATFORMS = ["ios", "android", "native", "web"].flatMap((platform) =>
  ENDINGS.slice(0, 4).map((ending) => `${platform}.${ending}`),
);
const SOURCES_OF: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".ts"],
  ".mjs": [".mts", ".d.mts"],
  ".cjs": [".cts", ".d.cts"],
};
const PACKAGE = /^(?:@[\w-][\w.-]*\/)?\w[\w.-]*(?=\/|$)/;

export async function resolve(files: Files, from: string, request: ImportRequest): Promise<Resolution> {
  const written = request.specifier;
  // A scheme, a bundler's loader or a pattern.
  if (/[:!*{\\]/.test(written.replace(/\?.*/, ""))) return UNKNOWN;
  const specifier = written.replace(/(?!^)[?#].*/, "");
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    const path = join(folderOf(from), specifier);
    if (path === null || /(?:^|\/)node_modules\//.test(path)) return UNKNOWN;
    const found = await findModule(files, path, /(?:^|\/)\.{0,2}$/.test(specifier));
    if (found) return found;
    return (await aliasesFor(files, from)).hasOverlays ? UNKNOWN : files.missing(candidatesFor(path));
  }
  const { paths, pathsBase, baseUrl } = await aliasesFor(files, from);
  const aliased = targetsOf(paths, specifier).map((target) => join(pathsBase, target));
  const inBase = baseUrl === null ? null : join(baseUrl, specifier);
  const targets = [...aliased, ...(await subpathImports(files, from, specifier))];
  for (const path of [...targets, inBase]) {
    const found = path === null ? null : await findModule(files, path);
    if (found) return found;
  }
  const name = PACKAGE.exec(specifier)?.[0];
  // An alias that fits no file falls back on the package of that name.
  if (name) return aliased.length > 0 && !Object.hasOwn(paths, "*") ? UNKNOWN : { kind: "package", name };
  const local = targets.filter((path) => path !== null);
  if (local.length === 0 || local.length < targets.length) return UNKNOWN;
  return files.missing(local.flatMap(candidatesFor));
}

async function findModule(files: Files, path: string, isFolder = false): Promise<Resolution | null> {
  const folder = asFolder(path);
  const file = isFolder ? null : await files.find(fileCandidates(path));
  if (file) return file;
  const manifest = await files.json(`${folder}package.json`);
  const entries = stringsIn([manifest?.source, manifest?.main, manifest?.module, manifest?.types]);
  const mains = entries.map((entry) => join(folder, entry)).filter((main) => main !== null);
  const found = await files.find([...mains.flatMap(candidatesFor), ...fileCandidates(`${folder}index`)]);
  // A package whose entry point is built.
  return found ?? (manifest && UNKNOWN);
}

function candidatesFor(path: string): string[] {
  return [...fileCandidates(path), ...fileCandidates(`${asFolder(path)}index`)];
}

function fileCandidates(path: string): string[] {
  const ending = /\.\w+$/.exec(path)?.[0] ?? "";
  const stem = path.slice(0, path.length - ending.length);
  const sources = SOURCES_OF[ending]?.map((source) => stem + source);
  if (sources) return [path, ...sources, `${path}.js`, `${path}.ts`];
  const added = [...ENDINGS, ...PLATFORMS].map((each) => `${path}.${each}`);
  return [path, ...added, ...(ending ? [`${stem}.d${ending}.ts`] : [])];
}

async function subpathImports(files: Files, from: string, specifier: string): Promise<(string | null)[]> {
  const manifest = specifier.startsWith("#") ? await files.nearest(from, ["package.json"]) : null;
  if (manifest === null) return [];
  const targets = targetsOf(fieldsOf((await files.json(manifest))?.imports), specifier);
  return targets.map((target) => (target.startsWith("./") ? join(folderOf(manifest), target) : null));
}

/** An exact key wins, and then the pattern with the longest start. */
function targetsOf(map: Json, specifier: string): string[] {
  if (Object.hasOwn(map, specifier)) return stringsIn(map[specifier]);
  for (const key of Object.keys(map).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [start = "", end] = key.split("*");
    if (end === undefined || !specifier.startsWith(start) || !specifier.endsWith(end)) continue;
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return stringsIn(map[key]).map((target) => target.split("*").join(middle));
  }
  return [];
}
