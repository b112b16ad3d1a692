import { dirname, join } from "node:path";
import { launcherWord } from "./launcher.js";
import type { GitHookName } from "./model.js";
import { conflict, readText, removeIfEmpty, type Site, statOf } from "./site.js";
import { editUserFile, excludeFromGit, stopExcluding, targetOf } from "./user-file.js";

const SCRIPT = "vetdiff.sh";
const STEMS = ["lefthook", ".lefthook", ".config/lefthook"];
const ENDINGS = ["yml", "yaml", "toml", "json", "jsonc"];

export function usesLefthook(site: Site<GitHookName>): boolean {
  return site.name !== "pre-receive" && (findConfig(site, "") ?? findConfig(site, "-local")) !== undefined;
}

/** Adds the hook as a script, because lefthook skips a command when it sees no changed files, and judges a push by HEAD alone. */
export async function addToLefthook(site: Site<GitHookName>): Promise<void> {
  const main = findConfig(site, "") ?? "";
  const local =
    findConfig(site, "-local") ??
    main.replace(/\.(\w+)$/, main.endsWith(".yaml") ? "-local.yaml" : "-local.yml");
  if (!/\.ya?ml$/.test(local))
    throw conflict(`vetdiff edits only YAML, and ${local} is not.`, "Turn it into YAML, and run this again.");
  const script = await targetOf(site, scriptPath(site));
  await editConfig(site, local, { runner: "sh", ...(site.name === "pre-push" && { use_stdin: true }) });
  await excludeFromGit(site, script);
  const text = `#!/bin/sh\n# Written by vetdiff hook install.\nhook=${launcherWord(site.name)}\n[ ! -f "$hook" ] || exec sh "$hook" "$@"\n`;
  await site.write(script, text, 0o755);
}

export async function removeFromLefthook(site: Site<GitHookName>): Promise<void> {
  const local = findConfig(site, "-local");
  if (site.name === "pre-receive" || site.repository.root === null) return;
  const script = scriptPath(site);
  if (local && hasOwnEntry(readText(local) ?? "")) await editConfig(site, local, null);
  if (!readText(script)?.includes(launcherWord(site.name))) return;
  site.remove(script);
  await stopExcluding(site, script);
  removeIfEmpty(dirname(script));
  removeIfEmpty(dirname(dirname(script)));
}

export function isInLefthook(site: Site<GitHookName>): boolean {
  return hasOwnEntry(readText(findConfig(site, "-local") ?? "") ?? "") && statOf(scriptPath(site)) !== null;
}

function hasOwnEntry(text: string): boolean {
  return /\bvetdiff\.sh["']?:/.test(text);
}

function findConfig({ repository: { root } }: Site, kind: "" | "-local"): string | undefined {
  if (root === null) return undefined;
  const names = STEMS.flatMap((stem) => ENDINGS.map((ending) => `${stem}${kind}.${ending}`));
  return names.map((name) => join(root, name)).find(statOf);
}

function scriptPath(site: Site): string {
  const configs = [findConfig(site, "-local"), findConfig(site, "")].map((path) => readText(path ?? ""));
  // One pattern reads the setting in YAML, TOML and JSON.
  const folder = /^\s*"?source_dir_local"?\s*[:=]\s*["']?([^"'#\r\n]+)/m.exec(configs.join("\n"))?.[1];
  const pathIn = (dir = ".lefthook-local") => join(site.repository.root ?? "", dir, site.name, SCRIPT);
  const path = pathIn(folder?.trim());
  return site.inWorkTree(path) ? path : pathIn();
}

async function editConfig(site: Site, path: string, entry: object | null): Promise<void> {
  const { isMap, isScalar, parseDocument } = await import("yaml");
  const keys = [site.name, "scripts", SCRIPT];
  const edit = async (text: string) => {
    const document = parseDocument(text);
    const refuse = (why: string) =>
      conflict(`${path} ${why}.`, "Mend that, and run this again. It is unchanged.");
    const [error] = document.errors;
    if (error) throw refuse(`is not valid YAML at line ${error.linePos?.[0].line}`);
    if (document.hasIn(keys) === (entry !== null)) return text;
    if (entry) {
      for (const above of [[], keys.slice(0, 1), keys.slice(0, 2)]) {
        const node = document.getIn(above, true);
        if (!node || isMap(node)) continue;
        if (!isScalar(node) || node.value !== null)
          throw refuse(`has something other than a plain mapping at ${above.join(".") || "its top"}`);
        const comments = [node.commentBefore, node.comment].filter(Boolean).join("\n");
        document.setIn(above, Object.assign(document.createNode({}), { commentBefore: comments || null }));
      }
      document.setIn(keys, document.createNode(entry));
    } else {
      document.deleteIn(keys);
      for (const above of [keys.slice(0, 2), keys.slice(0, 1)]) {
        const node = document.getIn(above, true);
        if (isMap(node) && node.items.length === 0 && !node.commentBefore) document.deleteIn(above);
      }
    }
    const indent = /^( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2;
    const edited = document.toString({ indent, lineWidth: 0, flowCollectionPadding: false });
    return text.includes("\r\n") ? edited.replace(/\r?\n/g, "\r\n") : edited;
  };
  await editUserFile(site, path, edit, hasOwnEntry);
}
