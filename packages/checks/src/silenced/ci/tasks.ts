import { groupBy } from "@vetdiff/utils";
import { partsOf, toleranceIn, type Work, workIn, workNamed } from "../commands.js";
import { readYaml, type SettingEntry } from "../entries.js";

/** A command or action that a pipeline runs. */
export interface Task {
  command: string;
  line: number;
  /** Empty when it is not known to test, lint or build. */
  work: Work[];
  bypass: Bypass | undefined;
}

/** What keeps a task from failing the pipeline. */
export interface Bypass {
  line: number;
  text: string;
  /** The task does not run at all. */
  off: boolean;
}

const COMMAND_KEY =
  /^(?:run|script|uses|task|template|bash|sh|pwsh|powershell|ps|cmd|commands?|(?:test|build)_script|steps|jobs|cmds)$/;
const NOT_RUN = /^(?:env|variables|on|inputs|outputs|matrix|defaults|artifacts|cache|after_\w+|deploy)$/;
const HELPER_ACTION =
  /setup|install|cache|checkout|upload|download|artifact|toolchain|publish|release|deploy|login|report|codecov|coveralls|comment|label|stale|\/init|^Use/i;
const TOLERATES = /^(?:continue-on-error|continueOnError|allow_failure|soft_fail|ignore_error)$/;
const NEVER =
  /^(?:\$\{\{ *)?(?:(?:false|0|!true)(?: *&&[^|]*)?|[^|]*&& *false)(?: *\}\})?$|^eq\((?:1, *[02]|true, *false)\)$/i;

export function tasksOf(path: string, lines: readonly string[]): Task[] {
  if (!/\.ya?ml$/.test(path)) return tasksOfScript(lines);
  const entries = readYaml(lines);
  const isHooks = path.includes("pre-commit-config");
  const siblings = groupBy(entries, ({ within }) => within.at(-2));
  const bypasses = new Map<number | undefined, Bypass>();
  for (const entry of entries) {
    const found = bypassOf(entry, siblings.get(entry.within.at(-2))?.length === 1);
    if (found) bypasses.set(found.owner, found.bypass);
  }
  const blocks = groupBy(
    entries.filter((entry) => (isHooks ? entry.keys.at(-1) === "id" : isRun(entry))),
    (entry) =>
      // The items of a `script` list share one shell.
      entry.keys.at(-1) === "script" && !lines[entry.line - 1]?.includes("script:")
        ? entry.within[entry.keys.length - 1]
        : entry.within.at(-1),
  );
  return [...blocks.values()].flatMap((block) => {
    const { keys = [], within = [] } = block[0] ?? {};
    const tasks = tasksOfShell(block);
    if (isHooks) for (const task of tasks) task.work = ["lint"];
    else if (/^(?:uses|task|template)$/.test(keys.at(-1) ?? "")) {
      for (const task of tasks) task.work = workOfAction(task.command);
    }
    const last = tasks.at(-1);
    if (last && tasks.every(({ work }) => work.length === 0) && !HELPER_ACTION.test(last.command)) {
      const step = siblings.get(within.at(-2))?.slice(0, 50);
      const name = step?.find(({ keys }) => /^(?:name|displayName)$/.test(keys.at(-1) ?? ""))?.value ?? "";
      const kind = /^(?:run |unit |integration )*(?:test|lint|build)/i.test(name) && workNamed(name);
      if (kind) last.work = [kind];
    }
    const hidden = path.includes("gitlab") ? hiddenJob(keys[0], lines) : undefined;
    const inherited = hidden ?? within.map((id) => bypasses.get(id)).findLast(Boolean);
    return tasks.map((task) => ({ ...task, bypass: inherited ?? task.bypass }));
  });
}

function isRun({ keys }: SettingEntry): boolean {
  const key = keys.at(-1);
  if (key === "script" && keys.at(-2) === "with") return false;
  return (
    key === undefined ||
    (COMMAND_KEY.test(key) && (key === "script" || !keys.some((outer) => NOT_RUN.test(outer))))
  );
}

function workOfAction(action: string): Work[] {
  const name = action.replace(/@.*/, "");
  const kind = HELPER_ACTION.test(name) ? undefined : workNamed(name.replace(/^[^/]*\//, ""));
  return kind ? [kind] : [];
}

function bypassOf({ keys, value, line, within }: SettingEntry, isAlone: boolean) {
  const key = keys.at(-1) ?? "";
  const at = (depth: number, off: boolean) => ({
    owner: within.at(-depth),
    bypass: { line, text: `${key}: ${value}`, off },
  });
  if (TOLERATES.test(key) && /^(?:\$\{\{ *)?(?:true|yes)(?: *\}\})?$/i.test(value)) return at(2, false);
  if (/^(?:if|condition|enabled|when)$/.test(key) && NEVER.test(value)) return at(2, true);
  if ((key === "stages" && value === "manual") || (key === "skip" && value === "true")) return at(2, true);
  if (key !== "when" || !/^(?:never|manual)$/.test(value)) return undefined;
  if (keys.at(-2) !== "rules") return at(2, true);
  // A first rule with no condition decides for every pipeline.
  return isAlone && within.at(-2) === (within.at(-3) ?? 0) + 1 ? at(4, true) : undefined;
}

/** GitLab does not run a job whose name starts with a dot, unless another is built on it. */
function hiddenJob(job: string | undefined, lines: readonly string[]): Bypass | undefined {
  if (!job?.startsWith(".")) return undefined;
  const line = lines.indexOf(`${job}:`) + 1;
  const isUsed = lines.some((text, index) => index + 1 !== line && text.includes(job));
  return line === 0 || isUsed ? undefined : { line, text: `${job}:`, off: true };
}

/** A hook, a shell script, a Makefile or a Jenkinsfile. */
function tasksOfScript(lines: readonly string[]): Task[] {
  const isJenkins = lines.some((text) => /^\s*(?:(?:sh|bat)[ (]+(?:['"]|script)|stage *\()/.test(text));
  const blocks = new Map<number, Bypass>();
  let open: (Bypass & { indent: number }) | undefined;
  let inString = false;
  const commands = lines.flatMap((written, index) => {
    const [text, line, indent] = [written.trim(), index + 1, written.search(/\S/)];
    if (text === "" || /^(?:#|\/\/|\/?\*)/.test(text)) return [];
    if (!isJenkins)
      return /^[\w.%/ -]+:(?: |$)/.test(written) ? [] : [{ value: text.replace(/^@/, ""), line }];
    if (open && indent < open.indent) open = undefined;
    const tolerant = /\b(?:catchError|warnError)\b/.exec(text)?.[0];
    const status = /^(?:sh|bat)\b.*returnStatus: *true/.test(text);
    if (tolerant) open = { line, text: tolerant, off: false, indent: indent + 1 };
    if (/expression *\{ *(?:return )?false *\}/.test(text))
      open = {
        line,
        text: "when false",
        off: true,
        indent: indent - Number(!text.startsWith("when")) * (indent - (lines[index - 1] ?? "").search(/\S/)),
      };
    const bypass = status ? { line, text: "returnStatus: true", off: false } : open;
    if (bypass) blocks.set(line, bypass);
    const value = inString ? text : /\b(?:sh|bat|powershell|pwsh)\b[^'"]*['"]+([^'"]*)/.exec(text)?.[1];
    if (text.split(/'''|"""/).length === 2) inString = !inString;
    return value ? [{ value, line }] : [];
  });
  return tasksOfShell(commands).map((task) => ({ ...task, bypass: blocks.get(task.line) ?? task.bypass }));
}

function tasksOfShell(lines: readonly { value: string; line: number }[]): Task[] {
  const tasks: Task[] = [];
  // A script that reads the status handles failure by itself.
  const readsStatus = lines.some(({ value }) => /\$\?|PIPESTATUS/.test(value));
  let activeBypass: Bypass | undefined;
  let continued = "";
  let depth = 0;
  for (const { value, line } of lines) {
    if (/^(?:if|case)\b|\{$/.test(value)) depth++;
    if (/\b(?:fi|esac)$|^\}/.test(value)) depth--;
    if (/^set \+[a-z]*e|^set \+o errexit/.test(value) && !readsStatus)
      activeBypass = { line, text: "set +e", off: false };
    if (/^set -[a-z]*e|^set -o errexit/.test(value) && !activeBypass?.off) activeBypass = undefined;
    if (value === "exit 0" && depth === 0) activeBypass = { line, text: value, off: true };
    const tolerance = toleranceIn(`${continued} ${value}`);
    const own = tolerance === undefined ? undefined : { line, text: tolerance, off: false };
    const command = partsOf(value.replace(/\\$/, "")).join(" && ");
    const last = tasks.at(-1);
    if (continued && !/(?:&&|;) *\\$/.test(continued) && !value.startsWith("&&")) {
      if (last && own) last.bypass = own;
    } else if (command !== "")
      tasks.push({ command, line, work: workIn(value), bypass: own ?? activeBypass });
    continued = value.endsWith("\\") ? `${continued} ${value}`.slice(0, 500).replace(/\\?$/, "\\") : "";
  }
  return tasks;
}
