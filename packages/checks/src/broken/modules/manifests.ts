import { isBuiltin } from "node:module";
import type { Side } from "@vetdiff/core";
import type { Import } from "@vetdiff/syntax";
import { escapeRegExp, fieldsOf, foldersAbove, isRecord, parseJson } from "@vetdiff/utils";
import type { Project } from "./project.js";

const FIELDS =
  `dependencies devDependencies peerDependencies optionalDependencies peerDependenciesMeta engines browser
  _moduleAliases alias`.split(/\s+/);
// What a runtime, an editor or a framework provides.
const PROVIDED =
  /^(?:vscode|electron|atom|bun|k6|meteor|pnpapi|aws-sdk|server-only|client-only|uno\.css|windi\.css|@(?:theme(?:-\w+)?|site|generated|docusaurus|ember|glimmer|salesforce|jest|redwoodjs)\/.*)$/;
const TOOLS = "vite vitest webpack rollup jest babel next nuxt svelte astro vue metro craco rspack".split(
  " ",
);
const ALIAS_FILES = [
  ...TOOLS.flatMap((tool) => ["js", "ts", "mjs", "mts", "cjs"].map((ending) => `${tool}.config.${ending}`)),
  ...`tsconfig.json tsconfig.base.json jsconfig.json .babelrc .babelrc.js import_map.json importmap.json deno.json
    deno.jsonc index.html config/importmap.rb`.split(/\s+/),
];
const DECLARATIONS = /(?:^|\/)(?:env|global|globals|shims?|modules?|types|index|declarations?)[\w-]*\.d\.ts$/;
const AMBIENT_MODULE = /^declare module ["']([^"'\n]+)/gm;

/** The names that a package.json lets code import. Null when it is not valid. */
export function declaredIn(text: string): Set<string> | null {
  const manifest = parseJson(text);
  if (!isRecord(manifest)) return null;
  const names = FIELDS.flatMap((field) => Object.keys(fieldsOf(manifest[field])));
  return new Set(typeof manifest.name === "string" ? [...names, manifest.name] : names);
}

function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@/, "").replace("/", "__")}`;
}

/** Whether a file has a package.json above it, and nothing there or beside it accounts for the package. */
export async function isUndeclared(
  project: Project,
  side: Side,
  path: string,
  name: string,
  imported: Import,
) {
  if (isBuiltin(name) || PROVIDED.test(name)) return false;
  const folders = foldersAbove(path);
  const texts = await Promise.all(folders.map((folder) => project.text(side, `${folder}package.json`)));
  const manifests = texts.filter((text) => text !== null).map(declaredIn);
  // TypeScript drops an import that is used only as a type, whether or not it says so.
  const accepted = imported.typeOnly || /\.[cm]?tsx?$/.test(path) ? [name, typesPackageOf(name)] : [name];
  if (manifests.length === 0 || manifests.some((names) => !names || accepted.some((each) => names.has(each))))
    return false;
  const alias = new RegExp(
    `["'^]${escapeRegExp(name)}(?:/[^"'\\s]{0,80}|\\$)?["']\\s*[:,]|[{,\\s]${escapeRegExp(name)}:`,
  );
  for (const folder of folders) {
    for (const file of ALIAS_FILES) {
      const text = await project.text(side, folder + file);
      if (text !== null && alias.test(text)) return false;
    }
  }
  return !texts.some((text) => text?.includes(`"^${name}`));
}

/** The names that any manifest of the repository declares, and those of its top folders, which may be roots. */
export async function declaredAnywhere(project: Project) {
  const [packages, local] = [new Set<string>(), new Set<string>()];
  for (const { path } of await project.trees.new.list()) {
    const folder = /^(?:src\/)?([^/]+)\//.exec(path)?.[1];
    if (folder) local.add(folder);
    if (path.startsWith("src/")) local.add("src");
    const isManifest = /(?:^|\/)package\.json$/.test(path);
    const text = ((isManifest || DECLARATIONS.test(path)) && (await project.text("new", path))) || "";
    if (isManifest) for (const name of declaredIn(text) ?? []) packages.add(name);
    else for (const [, name = ""] of text.matchAll(AMBIENT_MODULE)) local.add(name);
  }
  return { packages, local };
}
