import type { Lens, Profile } from "@vetdiff/core";
import { isRecord } from "@vetdiff/utils";
import { checkLens, checkProfile, fault } from "./validate.js";

const LENS_KEYS = ["category", "description"];
const PROFILE_KEYS = ["lenses", "failOn", "minSeverity", "description"];

/** Reads a lens from Markdown with optional front matter. `origin` names the file in errors. */
export function parseLens(id: string, text: string, origin: string): Lens {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const isFence = (line = "") => line.trimEnd() === "---";
  const start = lines.findIndex((line) => line.trim());
  if (!isFence(lines[start])) return checkLens({ id, prompt: lines.join("\n").trim() }, origin);
  const end = lines.findIndex((line, index) => index > start && isFence(line));
  if (end < 0) throw fault(origin, "its front matter never ends", "Close it with a line of three hyphens.");
  const fields = parseFrontMatter(lines.slice(start + 1, end), start + 2, origin);
  const prompt = lines.slice(end + 1).join("\n");
  return checkLens({ ...fields, id, prompt: prompt.trim() }, origin);
}

/** Reads a profile from parsed JSON. `origin` names the file in errors. */
export function parseProfile(id: string, value: unknown, origin: string): Profile {
  if (!isRecord(value)) return checkProfile(value, origin);
  const unknown = Object.keys(value).find((key) => !PROFILE_KEYS.includes(key));
  if (unknown !== undefined) {
    throw fault(origin, `"${unknown}" is not part of a profile`, `Use only ${PROFILE_KEYS.join(", ")}.`);
  }
  return checkProfile({ ...value, id }, origin);
}

/** The part of YAML that two text fields need: plain, quoted and folded values, and comments. */
function parseFrontMatter(lines: string[], firstLine: number, origin: string): Record<string, string> {
  const fields: [key: string, value: string][] = [];
  for (const [index, line] of lines.entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, key = "", value = ""] = /^\s*(\w+)\s*:(.*)$/.exec(line) ?? [];
    const previous = fields.at(-1);
    if (LENS_KEYS.includes(key)) fields.push([key, value.trim().replace(/^[>|][+-]?$/, "")]);
    else if (previous && /^\s/.test(line)) previous[1] += ` ${line.trim()}`;
    else {
      const problem = key ? `"${key}" is not part of a lens` : "this is not a key and a value";
      const hint = 'Front matter takes only "category: ..." and "description: ...".';
      throw fault(`${origin}, line ${firstLine + index}`, problem, hint);
    }
  }
  return Object.fromEntries(fields.map(([key, value]) => [key, unquote(value.trim())]));
}

function unquote(value: string): string {
  const [, quote, inner = ""] = /^(["'])(.*)\1(?:\s+#.*)?$/.exec(value) ?? [];
  if (!quote) return value.replace(/(^|\s+)#.*$/, "");
  return quote === "'" ? inner.replaceAll("''", "'") : inner.replace(/\\(["\\])/g, "$1");
}
