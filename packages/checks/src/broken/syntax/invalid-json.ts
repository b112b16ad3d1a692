import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { languageOf } from "@vetdiff/syntax";
import { lineCounter } from "@vetdiff/utils";
import type { BuiltinCheck, Inspection } from "../../kit/inspection.js";
import { isTestFile } from "../../kit/paths.js";
import { earlierText, hasConflict, inspectEdited, nearestChange } from "./edited.js";
import { isJson, type JsonFault, jsonFaults } from "./json-faults.js";
import { isTemplate } from "./templates.js";

const JSON_FILE =
  /\.(?:jsonc?|webmanifest|ipynb|geojson|avsc|code-workspace|code-snippets)$|(?:^|\/)\.(?:swcrc|jshintrc)$/i;
const STRICT =
  /(?:^|\/)(?:(?:package|package-lock|npm-shrinkwrap|composer|packages\.lock|bower|vercel|vcpkg|CMakePresets)\.json|(?:composer|Pipfile|flake|deno)\.lock|Package\.resolved)$/;
const WITH_COMMENTS = new RegExp(
  [
    String.raw`\.(?:jsonc|code-workspace|code-snippets)$`,
    String.raw`(?:^|/)\.(?:vscode|devcontainer|zed|cursor|vs|template\.config)/|(?:^|/)(?:tsconfigs?|typescript-config)/`,
    "(?:^|/)[^/]*(?:[tj]sconfig|appsettings|launchSettings|devcontainer|language-configuration|color-theme)[^/]*$",
    String.raw`(?:^|/)\.?(?:eslintrc|oxlintrc|oxfmtrc|swcrc|jshintrc|babelrc|babel\.config|tslint|typedoc|tsdoc|api-extractor|deno|turbo|nx|project|rush|angular|cspell|markdownlint|dprint|renovate|renovaterc|pyrightconfig|global|host|local\.settings|keybindings|wrangler|opencode|mocharc|luarc)(?:\.[\w.-]*)?$`,
  ].join("|"),
  "i",
);
// Outside a string these can only be placeholders, such as `$PORT`, `#{port}` or `__PORT__`.
const PLACEHOLDER = /\$[{(\w]|#\{|__[A-Z_]+__|(?<!\$)\{\{ ?[\w.$]/;
// These are read as JSON5, or only shown to people.
const LOOSE = /babel|renovate|example|sample|(?:^|\/)docs?\//i;

export const invalidJsonCheck: BuiltinCheck = {
  id: "invalid-json",
  severity: "high",
  category: "correctness",
  description: "A JSON file is no longer valid, or a new one is not.",
  async run(change) {
    const files = [
      ...change.files.filter(({ path }) => !languageOf(path) && (JSON_FILE.test(path) || STRICT.test(path))),
      ...change.excluded.filter(
        ({ path }) => STRICT.test(path) && /lock|shrinkwrap|resolved/.test(path.slice(-20)),
      ),
    ];
    return inspectEdited(change, files, inspectFile);
  },
};

async function inspectFile(
  change: Inspection,
  file: FileDiff,
  written: string,
): Promise<CheckFinding | null> {
  const withoutBom = (json: string) => json.replace(/^\ufeff/, " ");
  const text = withoutBom(written);
  const strict = STRICT.test(file.path);
  const lenient = !strict && WITH_COMMENTS.test(file.path);
  const faultsIn = (json: string) =>
    jsonFaults(json).filter(({ kind }) => !lenient || (kind !== "comment" && kind !== "comma"));
  if (!strict && holdsNothing(text)) return null;
  const faults = faultsIn(text);
  if (faults.length === 0 || hasConflict(text) || isOtherFormat(text, strict)) return null;
  const source = await change.source(file, "new");
  if (PLACEHOLDER.test(source.code[lineCounter(text)(faults.at(-1)?.offset ?? 0)] ?? "")) return null;
  if (await isTemplate(source, "1", (filled) => faultsIn(filled).length === 0)) return null;

  const old = await earlierText(change, file);
  const before = old && withoutBom(old);
  const earlier = before === null || holdsNothing(before) ? [] : faultsIn(before);
  const broken = faults.find(({ kind }) => kind === "broken");
  // One liberty that the file took before shows that its reader allows them.
  const fault = broken ?? (earlier.length === 0 ? faults[0] : undefined);
  if (!fault || earlier.some(({ kind }) => kind === "broken")) return null;

  const wasStrict = before === null || isJson(before);
  const sure = strict
    ? text.trim() !== ""
    : broken && wasStrict && !isTestFile(file.path) && !LOOSE.test(file.path);
  const line = lineCounter(text)(fault.offset) + 1;
  return {
    file: file.path,
    severity: sure ? "high" : "medium",
    title: `Invalid JSON: ${fault.message}`,
    rationale:
      strict || broken
        ? `The file cannot be read past line ${line}, so whatever loads it will fail.`
        : `Line ${line} is not strict JSON, and most programs that read JSON will refuse the file.`,
    recommendation: fault.kind === "comma" ? "Remove the comma." : `Correct the JSON at line ${line}.`,
    ...(fixOf(text, fault, line) ?? nearestChange(file, line)),
  };
}

function holdsNothing(text: string): boolean {
  return text.split("\n", 1000).every((line) => /^\s*(?:$|\/\/)/.test(line));
}

/** JSON Lines, or a pointer to a file that is stored elsewhere. */
function isOtherFormat(text: string, strict: boolean): boolean {
  if (/^(?:version https:\/\/git-lfs|---\r?\n)/.test(text)) return true;
  return !strict && text.split("\n", 1000).every((line) => !line.trim() || isJson(line));
}

/** The comma may be on a line that the change left alone, as when the last entry was removed. */
function fixOf(text: string, { kind, offset }: JsonFault, line: number) {
  if (kind !== "comma") return null;
  const start = text.lastIndexOf("\n", offset) + 1;
  const end = text.indexOf("\n", offset);
  const rest = text.slice(offset + 1, end < 0 ? undefined : end).replace(/\r$/, "");
  // The first line may have lost its byte order mark.
  return start === 0 && text.startsWith(" ") ? null : { line, replacement: text.slice(start, offset) + rest };
}
