import type { CheckFinding, FileDiff, Side } from "@vetdiff/core";
import { languageOf, type SourceFile } from "@vetdiff/syntax";
import { isShort, runsOf, touches } from "../kit/edits.js";
import { codeFiles } from "../kit/files.js";
import type { BuiltinCheck, Inspection } from "../kit/inspection.js";
import { beyond, compact } from "../kit/moved.js";
import { isTestFile } from "../kit/paths.js";
import { type Handler, handlersIn } from "./handlers.js";

const HANDLER_HINT = /catch|except|rescue|!= nil|Err\(|suppress\(/;
const CATCHES = /\b(?:catch|except|rescue)\b/;
const MAX_GUARDED = 200;
const PASSES_ON =
  /\b(?:throw|raise|reject|panic|bail|exit|abort|fail|Fatal\w*)\b|\breturn\b.*\b(?:err\w*|Err\w*)\b|\b(?:next|cb|callback|done)\(\s*e/;
const DOES_NOTHING = /^(?:pass|\.\.\.|nil|null|undefined|void0|\(\)|_=err|;)?;?$/;
const ONLY_LEAVES = /^(?:continue|next|return(?:null|None|nil|false|False|undefined|\[\]|\{\})?);?$/;
// Catching one kind of error to ignore it is an idiom; catching them all is not.
const NARROW =
  /^(?:except|rescue)\s+(?!\(?\s*(?:Base)?Exception\b|StandardError\b|=>)\S|\b(?:ignored?|expected|unused)\s*\)/;
const DISCARDS: Record<string, RegExp> = {
  go: /^\s*(?:[\w.]+,\s*)*_\s*:?=\s*([\w.]+)\(/,
  rust: /^\s*let _ = ([\w.:]+)[(!]|^\s*([\w.:]+)[(!].*\.ok\(\);\s*$|([\w.:]+)\(.*\.unwrap_or_default\(\)/,
};
const BLANKET: Record<string, RegExp> = {
  python: /\bsuppress\(\s*(?:Base)?Exception\s*\)/,
  ruby: /\S\s+rescue\s+nil\b/,
};

interface Swallow {
  path: string;
  key: string;
  line: number;
  endLine?: number;
}

export const swallowedErrorCheck: BuiltinCheck = {
  id: "swallowed-error",
  severity: "medium",
  category: "correctness",
  description: "An error is newly caught and ignored, or no longer passed on.",
  async run(change) {
    const files = codeFiles(change).filter((file) => !isTestFile(file.path));
    const emptyOn = async (side: Side) =>
      (await Promise.all(files.map((file) => emptyHandlers(change, file, side)))).flat();
    const empty = await emptyOn("new");
    const fresh = empty.length > 0 ? beyond(empty, await emptyOn("old")) : [];
    const mutedIn = async (file: FileDiff) => [
      ...(await noLongerPassedOn(change, file)),
      ...(await newlyWrapped(change, file)),
    ];
    const muted = (await Promise.all(files.map(mutedIn))).flat();
    const same = (a: Swallow) => (b: Swallow) => a.path === b.path && a.line === b.line;
    return [
      ...muted.map((one) => finding(one, "An error is no longer passed on")),
      ...fresh
        .filter((one) => !muted.some(same(one)))
        .map((one) => finding(one, "An error is caught and ignored")),
    ];
  },
};

function finding({ path, line, endLine }: Swallow, title: string): CheckFinding {
  return {
    file: path,
    line,
    endLine,
    title,
    rationale: "When this fails, the program carries on as if it had worked, and nobody learns why.",
    recommendation: "Handle the error or pass it on. If it is safe to ignore, say why in a comment.",
  };
}

/** Handlers that do nothing, and that the change wrote or emptied. */
async function emptyHandlers(change: Inspection, file: FileDiff, side: Side): Promise<Swallow[]> {
  if (!file.hunks.some((hunk) => hunk.lines.some(({ text }) => isShort(text) && HANDLER_HINT.test(text))))
    return [];
  const source = await change.source(file, side);
  const shown = file.hunks.map((hunk) =>
    side === "new" ? [hunk.newStart, hunk.newLines] : [hunk.oldStart, hunk.oldLines],
  );
  // A handler near the change counts on both sides, so one that was there before cancels out.
  const isShown = (first: number, last: number) =>
    shown.some(([start = 0, count = 0]) => first < start + count && last >= start);
  const handlers = handlersIn(source).filter(
    (handler) => isShown(handler.line, handler.endLine) && swallows(source, handler, side),
  );
  const blanket = BLANKET[source.language ?? ""];
  const lines = [...change.changed(file, side).keys()].filter(
    (line) => isShort(source.code[line - 1] ?? "") && blanket?.test(source.code[line - 1] ?? ""),
  );
  return [...handlers, ...lines.map((line) => ({ line, endLine: line }))].map(({ line, endLine }) => ({
    path: file.path,
    key: "",
    line,
    endLine,
  }));
}

function swallows(source: SourceFile, handler: Handler, side: Side): boolean {
  const { header, body } = handler;
  const code = compact(body);
  const isBlanket = /^(?:except|rescue)\b/.test(header);
  if (!DOES_NOTHING.test(code) && !(isBlanket && ONLY_LEAVES.test(code))) return false;
  if (side === "old") return true;
  return !NARROW.test(header) && !isExplained(source, handler);
}

function isExplained({ comments, lines }: SourceFile, { line, endLine }: Handler): boolean {
  const indentOf = (number: number) => lines[number - 1]?.search(/\S/) ?? 0;
  // A body of comments alone has no lines. A comment that is not indented under it is about what follows.
  const last = Math.max(endLine, indentOf(line + 1) > indentOf(line) ? line + 1 : line);
  const remarks = comments.filter((comment) => comment.line >= line && comment.line <= last);
  const said = remarks.map(({ text }) => text).join(" ");
  const reason = said.replace(
    /\b(?:todo|silently|ignored?|ignoring|swallow\w*|errors?|exceptions?|do|nothing|no-?op|empty|the|it|any|all|for|now|handle|later)\b/gi,
    "",
  );
  return (reason.match(/\p{L}{2,}/gu) ?? []).length >= 2;
}

/** Handlers that threw or returned the error before the change, and calls whose error is now thrown away. */
async function noLongerPassedOn(change: Inspection, file: FileDiff): Promise<Swallow[]> {
  const discards = DISCARDS[languageOf(file.path) ?? ""];
  if (
    file.status === "deleted" ||
    !touches(change, file, "old", discards ? /err|Err|\?|unwrap|expect|panic/ : PASSES_ON)
  )
    return [];
  const [before, after] = await Promise.all([change.source(file, "old"), change.source(file, "new")]);
  const [oldHandlers, newHandlers] = [handlersIn(before), handlersIn(after)];
  return runsOf(file).flatMap(({ removed, added, next }): Swallow[] => {
    const lost = removed.map((line) => ({
      line: line.old ?? 0,
      code: (before.code[(line.old ?? 0) - 1] ?? "").slice(0, 1000),
    }));
    const discarded = added.filter((line) => {
      const callee = discards
        ?.exec((after.code[(line.new ?? 0) - 1] ?? "").slice(0, 1000))
        ?.slice(1)
        .find(Boolean);
      return (
        callee &&
        lost.some(
          ({ code }) =>
            code.includes(callee) && /\berr\b|^\s*return\b|\?\s*[;.]|\.unwrap\(\)|\.expect\(/.test(code),
        )
      );
    });
    if (discarded.length > 0)
      return discarded.map((line) => ({ path: file.path, key: "", line: line.new ?? 0 }));

    const holds = (handler: Handler) =>
      lost.some(({ line, code }) => line >= handler.line && line <= handler.endLine && PASSES_ON.test(code));
    const headers = oldHandlers.filter(holds).map(({ header }) => compact(header));
    const first = next - added.length;
    return newHandlers
      .filter(
        ({ line, endLine, header, body }) =>
          line < next && endLine >= first - 1 && headers.includes(compact(header)) && onlyLogs(body),
      )
      .map(({ line, endLine }) => ({ path: file.path, key: "", line, endLine }));
  });
}

/** New handlers that only log or leave, around code whose errors used to reach its caller. */
async function newlyWrapped(change: Inspection, file: FileDiff): Promise<Swallow[]> {
  if (
    file.status === "added" ||
    !touches(change, file, "new", CATCHES) ||
    touches(change, file, "old", CATCHES)
  )
    return [];
  const source = await change.source(file, "new");
  const added = change.changed(file, "new");
  const removed = new Set([...change.changed(file, "old").values()].map(compact));
  return handlersIn(source)
    .filter((handler) => {
      const { line, header, body } = handler;
      if (!added.has(line) || !/^(?:catch|except|rescue)\b/.test(header) || NARROW.test(header)) return false;
      if (DOES_NOTHING.test(compact(body)) || !onlyLogs(body) || isExplained(source, handler)) return false;
      const above = source.code.slice(Math.max(0, line - 1 - MAX_GUARDED), line - 1).map(compact);
      const start = above.findLastIndex((text) => /^(?:try[{:]?|begin)$/.test(text));
      const first = line - above.length;
      const guarded = above.flatMap((text, at) => (at > start && /\w\(/.test(text) ? first + at : []));
      const wasThere = (at: number) => !added.has(at) || removed.has(compact(added.get(at) ?? ""));
      return start >= 0 && added.has(first + start) && guarded.length > 0 && guarded.every(wasThere);
    })
    .map(({ line, endLine }) => ({ path: file.path, key: "", line, endLine }));
}

/** Whether a handler does no more than log, and then go on or return nothing much. */
function onlyLogs(body: string): boolean {
  const logging =
    /^(?:(?:\w+\.)*_?(?:console|log(?:ger|ging)?|LOG(?:GER)?|Logger|Console|System|fmt)\.|e?print|puts\b|warn\b|error_log|\w+\.printStackTrace)/;
  const leaving =
    /^(?:pass|\.\.\.|nil|continue|next|_ = err|return(?:[\s,]*(?:null|None|nil|[Ff]alse|[Tt]rue|undefined|0|""|\[\]|\{\}|Ok\(\(\)\)))*)?$/;
  return body
    .split(/[\n;]/)
    .every((statement) => logging.test(statement.trim()) || leaving.test(statement.trim()));
}
