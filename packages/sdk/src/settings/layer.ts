import { isRecord } from "@vetdiff/utils";
import type { Env } from "../project/project.js";
import { invalid, nearest, shown } from "./faults.js";
import { parseJson } from "./json.js";
import type { SettingKey } from "./model.js";
import { type Entry, OTHER_VARIABLES, PREFIXES, SETTINGS } from "./table.js";

/** What one source of settings says, validated. */
export interface Layer {
  settings: Map<SettingKey, { value: unknown; source: string }>;
  notices: string[];
}

export interface SettingsFile {
  path: string;
  /** Why a commit could have written this file. Personal settings in it are then ignored. */
  shared?: string;
  /** It lies in the project, where an agent or an archive could have put it. It then gives no command. */
  inProject?: true;
}

/** The caller's options when there is no `file`, and otherwise a `config.json`. */
export async function objectLayer(object: unknown, file?: SettingsFile): Promise<Layer> {
  const layer = emptyLayer();
  if (!isRecord(object)) {
    throw invalid(`${file?.path ?? "settings"} must hold an object.`, 'Write it like {"profile": "strict"}.');
  }
  const where = file ? ` in ${file.path}` : "";
  for (const [name, value] of Object.entries(object)) {
    if (name === "$schema" || value === undefined) continue;
    const [key, entry] = SETTINGS.find(([key]) => key === name) ?? [];
    if (!key || !entry) {
      const meant = await nearest(
        name.replace(/^AI_REVIEW_/, ""),
        spellings((key) => key),
      );
      const keys = SETTINGS.map(([key]) => key).join(", ");
      const hint = meant ? `Did you mean "${meant}"?` : `Remove it. The settings are ${keys}.`;
      throw invalid(`"${name}"${where} is not a setting.`, hint);
    }
    if (isUnset(value) || (key === "lenses" && Array.isArray(value) && !value.length)) continue;
    const label = key + (where || (entry.flag ? ` (${entry.flag})` : ""));
    const refusal = whyIgnored(label, entry, file);
    if (refusal) layer.notices.push(refusal);
    else layer.settings.set(key, { value: read(entry, value, label), source: file?.path ?? "option" });
  }
  return layer;
}

/** The environment when there is no `file`, and otherwise a `.env`. */
export async function variableLayer(env: Env, file?: SettingsFile, prefixes: readonly string[] = PREFIXES) {
  const layer = emptyLayer();
  const where = file ? ` in ${file.path}` : "";
  for (const [key, entry] of SETTINGS) {
    const name =
      entry.variable && prefixes.map((p) => p + entry.variable).find((name) => !isUnset(env[name]));
    if (!name) continue;
    const label = name + where;
    const refusal = whyIgnored(label, entry, file);
    if (refusal) {
      layer.notices.push(refusal);
      continue;
    }
    const text = env[name] ?? "";
    const value = entry.kind.schema.type === "object" ? await parseJson(text, label) : text;
    layer.settings.set(key, { value: read(entry, value, label), source: file?.path ?? name });
  }
  for (const name of Object.keys(env)) {
    const prefix = prefixes.find((prefix) => name.toUpperCase().startsWith(prefix));
    if (!prefix || isUnset(env[name]) || isKnown(name, prefix)) continue;
    const meant = await nearest(
      name.slice(prefix.length),
      spellings((_, entry) => entry.variable),
    );
    const problem = `${name}${where} is not a setting.`;
    // The environment is shared with other programs, but a slip in our own file is certainly one.
    if (meant && file) throw invalid(problem, `Did you mean ${prefix}${meant}?`);
    if (meant) layer.notices.push(`${problem} Did you mean ${prefix}${meant}?`);
    else if (file) layer.notices.push(`${problem} It is ignored.`);
  }
  return layer;
}

export function emptyLayer(notices: string[] = []): Layer {
  return { settings: new Map(), notices };
}

function read({ kind }: Entry, value: unknown, label: string): unknown {
  const result = kind.read(value);
  if (result !== undefined) return result;
  const problem = kind.secret ? "is not valid" : `cannot be ${shown(value)}`;
  throw invalid(`${label} ${problem}.`, `Set it to ${kind.expects}.`);
}

function whyIgnored(label: string, entry: Entry, file?: SettingsFile): string | undefined {
  const notice = (reason: string, home: string) =>
    `${label} is ignored, because ${reason}. Set ${PREFIXES[0]}${entry.variable} in ${home} or your own config folder.`;
  if (entry.command && file?.inProject)
    return notice("no file of a project may name a command", "the environment");
  if (!entry.personal || !file?.shared) return undefined;
  return notice(file.shared, "the environment, an untracked .ai-review/.env");
}

function isUnset(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && !value.trim());
}

function isKnown(name: string, prefix: string): boolean {
  const known = [...SETTINGS.flatMap(([, entry]) => entry.variable ?? []), ...OTHER_VARIABLES];
  return known.some((variable) => name === prefix + variable);
}

/** People mix up a setting's key and its variable, so either spelling leads to the one that is wanted. */
function spellings(wanted: (key: SettingKey, entry: Entry) => string | undefined): [string, string][] {
  return SETTINGS.flatMap(([key, entry]) => {
    const meaning = wanted(key, entry);
    return meaning ? [key, entry.variable ?? key].map((each): [string, string] => [each, meaning]) : [];
  });
}
