import { fieldsOf, folderOf } from "@vetdiff/utils";
import { asFolder, type Files, type Json, join, stringsIn } from "../../resolve/files.js";

export interface Aliases {
  paths: Json;
  pathsBase: string;
  baseUrl: string | null;
  /** `rootDirs` and `moduleSuffixes` let a relative import mean another file than the one that it spells. */
  hasOverlays: boolean;
}

const MAX_CONFIGS = 16;

/** From the nearest tsconfig.json or jsconfig.json, what it extends, and the parts that it refers to. */
export async function aliasesFor(files: Files, from: string): Promise<Aliases> {
  const aliases: Aliases = { paths: {}, pathsBase: "", baseUrl: null, hasOverlays: false };
  const seen = new Set<string>();
  async function apply(path: string | null): Promise<void> {
    if (path === null || seen.has(path) || seen.size >= MAX_CONFIGS) return;
    seen.add(path);
    const config = (await files.json(path)) ?? {};
    const folder = folderOf(path);
    const parts = stringsIn(config.references).filter((part) => /^(?:\.\/)?[^/]+\.json$/.test(part));
    const bases = stringsIn(config.extends).filter((base) => base.startsWith("."));
    for (const other of [...parts, ...bases])
      await apply(await files.first([join(folder, other), join(folder, `${other}.json`)]));
    const options = fieldsOf(config.compilerOptions);
    const baseUrl = typeof options.baseUrl === "string" ? join(folder, options.baseUrl) : null;
    if (baseUrl !== null) aliases.baseUrl = asFolder(baseUrl);
    if (options.paths) Object.assign(aliases, { paths: fieldsOf(options.paths), pathsBase: folder });
    if (options.rootDirs || options.moduleSuffixes) aliases.hasOverlays = true;
  }
  await apply(await files.nearest(from, ["tsconfig.json", "jsconfig.json"]));
  return { ...aliases, pathsBase: aliases.baseUrl ?? aliases.pathsBase };
}
