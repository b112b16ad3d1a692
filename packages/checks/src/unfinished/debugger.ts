import type { Side } from "@vetdiff/core";
import { languageOf } from "@vetdiff/syntax";
import { isShort, touches } from "../kit/edits.js";
import { codeFiles } from "../kit/files.js";
import type { BuiltinCheck, Inspection } from "../kit/inspection.js";
import { beyond, compact } from "../kit/moved.js";

const HINT = /debug|break|set_trace|pry|irb|dbg!|SIGTRAP|\bdd\b|\.pause|\.embed|\bvar_dump/i;
const SCRIPT =
  /(?<![\w$.])debugger(?=\s*(?:;|\}|$))(?<!(?:[=(,:+]|\b(?:return|const|let|var))\s*debugger)|\b(?:page|cy)\.pause\(\)/;
const NATIVE = /(?<![\w.])(?:__debugbreak|DebugBreak|__builtin_debugtrap)\(\)|\braise\(\s*SIGTRAP\s*\)/;
const STATEMENTS: Record<string, RegExp> = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  python:
    /(?<![\w.])(?<!def )(?:breakpoint|(?:(?:i?pdb|pudb|pdbpp|web_pdb|pytest|rdb|__import__\([^)]*\))\.)?set_trace|IPython\.embed|debugpy\.breakpoint)\(\s*\)/,
  ruby: /\bbinding\.(?:pry|irb|break|remote_pry)\b|(?:^|;)\s*(?:byebug|debugger)(?=\s*(?:$|;|if\b|unless\b))/,
  rust: /(?<!\w)dbg!\s*\(/,
  go: /\bruntime\.Breakpoint\(\)/,
  csharp: /\bDebugger\.(?:Break|Launch)\(\)/,
  php: /(?<![\w>:$])(?<!function )(?:xdebug_break|dd|var_dump)\s*\(/,
  c: NATIVE,
  cpp: NATIVE,
};

export const debuggerCheck: BuiltinCheck = {
  id: "debugger",
  severity: "medium",
  category: "correctness",
  description: "A statement that stops in a debugger, or dumps a value for one, was left in.",
  async run(change) {
    const found = await statementsOn(change, "new");
    if (found.length === 0) return [];
    return beyond(found, await statementsOn(change, "old")).map(({ path, line, name, removable }) => ({
      file: path,
      line,
      title: `Debugging statement left in: ${name}`,
      rationale: "It halts the program, or prints its data, for everyone who runs this code.",
      recommendation: "Remove it.",
      ...(removable && { replacement: "" }),
    }));
  },
};

async function statementsOn(change: Inspection, side: Side) {
  const found = [];
  for (const file of change.shared(codeFiles)) {
    const pattern = /\.(?:vue|svelte|astro|html?)$/.test(file.path)
      ? SCRIPT
      : STATEMENTS[languageOf(file.path) ?? ""];
    if (!pattern || !touches(change, file, side, HINT)) continue;
    const { code } = await change.source(file, side);
    for (const line of change.changed(file, side).keys()) {
      const text = code[line - 1] ?? "";
      const match = isShort(text) ? pattern.exec(text) : null;
      if (!match || /^\s*#\s*define\b/.test(text)) continue;
      const rest = compact(text.replace(match[0], "").replace(/\bimport \w+/, "")).replace(
        /^;?(?:await|System\.Diagnostics\.)?;?$/,
        "",
      );
      // It may be the only statement of an `if` or a Python block, which would then take the next or none.
      const above =
        code.slice(Math.max(0, line - 4), line - 1).findLast((other) => other.trim() !== "") ?? "";
      const isWholeBlock = /^\s*(?:\}\s*)?(?:if|else|for|while)\b(?:.*\))?\s*$|:\s*$/.test(
        above.slice(0, 1000),
      );
      const name = match[0].replace(/^[;\s]+|\(\s*$/g, "");
      found.push({
        path: file.path,
        key: compact(name),
        line,
        name,
        removable: rest === "" && !isWholeBlock,
      });
    }
  }
  return found;
}
