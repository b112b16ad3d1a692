import { COMMON_SUPPRESSIONS, type Directive, rulesOf, type SourceFile } from "@vetdiff/syntax";
import { MAX_LINE } from "../files.js";

export interface Suppression {
  directive: Directive;
  line: number;
  endLine: number;
  /** Empty when it silences everything. */
  rules: string[];
  /** It holds for a file, or until it is turned off again. */
  wide: boolean;
  explained: boolean;
}

/** Found in every line that holds a directive, and in few others. */
export const HINT =
  /disable|ignore|expect-error|@vue-skip|\beslint |suppress|no-?(?:qa|check|sec|lint|cov|sonar|pmd|inspection|semgrep|type|warn|verify)|pragma|(?:allow|expect)\(.{0,200}\]|\[(?:allow|expect)\(|_EXCL_|ExcludeFrom|checkstyle:|rubocop:|pyright:|mypy:|pyre-|\$Flow|coverage\(off|tarpaulin/i;
const MAX_SPAN = 40;
const EVERYTHING = /^(?:all|ALL|All|\*|warnings|clippy::all|-Wall|-Weverything|PHPMD|PMD)$/;
/** What opens a comment, or a further comment on the same line. */
const OPENING = /^\s*(?:<!--|\/\*+|\/\/+|\*+|--|#+)?\s*#?|(?:#|\/\/)\s*/g;
/** These tools look for their word anywhere in a comment. */
const ANYWHERE = /(?<![`'"\w])(?:NOSONAR|NOPMD|NOLINT\w*(?=\(|$)|[A-Z]{4,5}_EXCL_)/g;
const CLOSING = /\b(?:enable|restore)\b|NOLINTEND|-end\b/;

export function suppressionsIn(source: SourceFile): Suppression[] {
  return [...inComments(source), ...inCode(source)];
}

function* inComments(source: SourceFile): Generator<Suppression> {
  const { docComment, suppressesOnAnyLine } = rulesOf(source.path);
  const directives = directivesFor(source.path, "comment");
  const lastClosing = source.comments.findLast(({ text }) => CLOSING.test(text))?.line ?? 0;
  let inNocov = false;
  for (const comment of source.comments) {
    if (docComment?.test(comment.text) || !HINT.test(comment.text)) continue;
    const lines = comment.text.split("\n").map((line) => line.slice(0, MAX_LINE));
    const first = lines.findIndex((line) => /\w/.test(line));
    for (const [index, written] of lines.entries()) {
      if (index !== first && !suppressesOnAnyLine) continue;
      const text = written.replace(/\*\/|-->/, "").trimEnd();
      const line = comment.line + index;
      for (const start of startsIn(text)) {
        for (const [directive, pattern] of directives) {
          pattern.lastIndex = start;
          const match = pattern.exec(text);
          if (!match) continue;
          // The same word opens and closes a stretch.
          if (match[0] === ":nocov:") inNocov = !inNocov;
          if (match[0] === ":nocov:" && !inNocov) continue;
          const found = describe(directive, match, source, line, text.slice(pattern.lastIndex));
          const isOwnLine = (source.code[line - 1] ?? "").trim() === "";
          const startsLine = isOwnLine && source.lines[line - 1]?.startsWith("#");
          const holdsOn = /^(?:rubocop|standard)/.test(match[0])
            ? isOwnLine
            : /^pylint: *disable *=/.test(match[0]) && startsLine;
          const isClosed = lastClosing > line && !/file|nocheck|-all/i.test(match[0]);
          yield { ...found, wide: (found.wide || holdsOn === true) && !isClosed };
        }
      }
    }
  }
}

/** Where a directive may start: after each comment sign that is not part of a sentence. */
function startsIn(text: string): Set<number> {
  const openings = [...text.matchAll(OPENING)].slice(0, 8).filter((match, index) => {
    const before = text.slice(0, match.index);
    const isQuoted = /[`'"(]$/.test(before) || before.split("`").length % 2 === 0;
    // Code that is commented out takes its directive along.
    const isInert = match[0].startsWith("//") && !/^\W*(?:nolint|NO[A-Z]|#nosec)/.test(before);
    const isProse = /^#\s*(?:noqa|nosec|type: *ignore|pragma: no cover) +[a-z]/.test(text.slice(match.index));
    return index === 0 || !(isQuoted || isInert || isProse);
  });
  const starts = openings.map((match) => match.index + match[0].length);
  return new Set([...starts, ...[...text.matchAll(ANYWHERE)].slice(0, 1).map((match) => match.index)]);
}

function* inCode(source: SourceFile): Generator<Suppression> {
  const directives = directivesFor(source.path, "code");
  if (directives.length === 0) return;
  const lastClosing = source.lines.findLastIndex((line) => /^\s*#nullable (?:enable|restore)/.test(line));
  for (const [index, written] of source.lines.entries()) {
    const own = written.slice(0, MAX_LINE);
    if (!HINT.test(own) && !own.includes("cfg_attr(")) continue;
    const following = source.lines.slice(index + 1, index + MAX_SPAN).map((line) => line.slice(0, 200));
    const text = [own, ...following].join("\n");
    for (const [directive, pattern] of directives) {
      for (const match of text.matchAll(pattern)) {
        if (match.index >= own.length) break;
        if (source.code[index]?.[match.index] !== match[0][0]) continue;
        const after = text.slice(match.index + match[0].length).split("\n", 1)[0] ?? "";
        const rest = /(?:\/[/*]|Justification).*/.exec(after)?.[0] ?? "";
        const found = describe(directive, match, source, index + 1, rest);
        yield { ...found, wide: found.wide && !(match[0].includes("nullable") && lastClosing > index) };
      }
    }
  }
}

function directivesFor(path: string, place: "code" | "comment"): [Directive, RegExp][] {
  return [...(rulesOf(path).suppressions ?? []), ...COMMON_SUPPRESSIONS]
    .filter(({ inCode = false }) => inCode === (place === "code"))
    .map((directive) => [directive, new RegExp(directive.pattern, place === "code" ? "g" : "y")]);
}

function describe(
  directive: Directive,
  match: RegExpExecArray,
  source: SourceFile,
  line: number,
  rest: string,
): Suppression {
  const list = (match.groups?.rules ?? "").replace(
    /\/\/.*|\b(?:reason|justification) *= *"[^"]*"?|\bvalue *=/g,
    "",
  );
  const rules = list.match(/[\w@*-][\w@/.:*+=-]*/g) ?? [];
  const above = (source.lines[line - 2] ?? "").slice(0, MAX_LINE);
  const isExplainedAbove = /^\s*(?:\/\/|#) *\w+ \w+/.test(above) && !HINT.test(above);
  return {
    directive,
    line,
    endLine: line + match[0].split("\n").length - 1,
    rules: rules.some((rule) => EVERYTHING.test(rule)) ? [] : rules,
    wide: match.groups?.wide !== undefined,
    explained: /[a-z]{2} +[a-z]/i.test(rest) || /reason *=/.test(match[0]) || isExplainedAbove,
  };
}
