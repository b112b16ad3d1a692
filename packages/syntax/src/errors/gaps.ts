import type { Language } from "../languages.js";
import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";

const MARGIN = 1;
const MAX_LINE = 400;

const MODULES = [
  /@[\w.]+!|= do \{|\|> |\b(?:import[ .](?:defer|source)\b|export type \*|export import |export (?!default|const|let|var)\w+(?: from|,))/,
  /["'] (?:with|assert) ?\{|\baccessor\b|\busing\b/,
  /\bas (?:as|class|function|delete|new|in|for|if|void|catch|switch|case|import|export|enum|null|true|false)\b/,
  /[{,] ?(?:type (?:as\b|[,}])|(?:null|true|false|class|function|delete|new|in|void|catch|enum) as )|^ ?type,?$/,
];
const FLOW = /@(?:no)?flow\b|^import type(?:of)? /m;
const JSX = [/(?<!&)&(?!&)(?!\w+;)|&&\w/, /(?:^| )(?:class|for|in|default)=["'{]/];
const TYPES = [
  /[<,] ?(?:in|out) \w|^ ?(?:in|out) \w/,
  /\bimport\(.*\)(?:\.\w+)*(?:[<>[]|$)|[>\]]`/,
  // A signature that follows another with no semicolon between them.
  /^ ?<(?:$|(?:const )?[A-Z]\w*(?:$|,| extends | = |>\())/,
  /\babstract override\b|\bkeyof readonly\b|\bunique\b(?! symbol)|\bglobal \{|\bexport default (?:async )?function ?[(<]/,
  /(?:^|[[{,;]) ?(?:\.\.\.)?(?:abstract|in|instanceof|symbol|any|string|number|object|boolean|unknown|never)\??:/,
];

/** Valid code that each grammar rejects, as it looks on a line whose runs of white space are single spaces. */
const GAPS: Record<Exclude<Language, "c" | "cpp">, RegExp[]> = {
  javascript: MODULES,
  typescript: [...MODULES, ...TYPES],
  tsx: [...MODULES, ...TYPES],
  python: [
    /\b(?:type|def|class) \w+\[(?:.*[=*]|[^\]]*$)/,
    /\{[\w.]+:=|^ ?lazy (?:import|from) |(?:[=,[]|\breturn|\byield|\bin) ?\*[[("']|\bprint ?>>|\bexec ["']|`\w.*`/,
  ],
  go: [/\bnew\(|\bmake\(.*\.\.\./, /\b(?:const|var|type) ?\(.*\)/, /^func \(.*\) \w+\[/],
  rust: [
    /\bsafe (?:fn|static)\b|\bmacro \w|\btrait \w.* = |(?:\bimpl(?:<.*>)?|~|\[) ?const\b|\bconst (?:trait|impl)\b/,
    /\bbox \w|\b(?:try|str|bool|char|[iuf]\d+)!|\bdyn '|^---|\bstruct \w.* where .*;|\bpub(?:\(\w+\))? type \w+;/,
    /#\[cfg|[({,] ?#\[|\b(?:gen|raw|become|yeet|auto|default) [\w{]|\bsuper let\b|\basync Fn/,
  ],
  java: [
    /\bimport module\b|(?:^|;) ?(?:super|this)\(|\bcase (?:final |.*\b_\b)|\b(?:instanceof|case) \w+\.[\w.]+\(/,
    /@\w+ ?(?:\.\.\.|\[)|[.<]@\w/,
  ],
  csharp: [
    /\bextension ?[(<]|\ballows ref\b|\boperator ?(?:checked )?(?:[-+*/%&|^]|<<|>>>?)=|\bpartial (?:event|\w+\()/,
    /(?:[=(,?:>]|\breturn|\bin|^) ?\[ ?(?:\]|\.\.)|\?[.[][\w.[\]]+ (?:[-+?]+)?= |\((?:ref|out|in|scoped) .*\) =>/,
    /\[ ?(?:type|field|method|param|property|event|assembly|module)\b(?! ?:)/,
    /\bparams \w+<|\bscoped\b|\*\(|\b(?:async|await|var|partial|required|file|record) ?[=,;).:]/,
  ],
  ruby: [/\bdef .* = \w+ [^-+*/%&|<>=?]|->\(.*;|\bdef [!~]@|\?\w ?:|\w:$|^ ?(?:&&|\|\||and|or) /],
  php: [
    /\bclone ?\(|\(void\)|\(set\)|[(,] ?final |^ ?final (?:public|protected|private|readonly) (?!(?:static )?function)|\$\w+\[class\]/,
  ],
};

/** Whether a complaint about these lines may be the grammar's fault rather than the code's. */
export function isGap(source: SourceFile, error: SyntaxNode, line: number, endLine: number): boolean {
  const { language, code, lines } = source;
  if (!language) return true;
  if (language === "javascript" && FLOW.test(source.text.slice(0, 3000))) return true;
  if (language === "c" || language === "cpp")
    return !lacksSemicolon(error, code[line - 1] ?? "", code[line] ?? "");
  const around = (all: readonly string[], margin: number) =>
    all
      .slice(Math.max(0, line - 1 - margin), endLine + margin)
      .map((text) => text.slice(0, MAX_LINE).replace(/\s+/g, " "));
  const has = (patterns: RegExp[], margin: number) =>
    around(code, margin).some((text) => patterns.some((pattern) => pattern.test(text)));
  // A line at the margin that follows a finished statement has nothing to do with it.
  const standsAlone = /^\w.*;\s*$/.test(code[line - 1] ?? "") && /;\s*$/.test(code[line - 2] ?? ";");
  if (has(GAPS[language], standsAlone ? 0 : MARGIN)) return true;
  // A directive may cut a declaration or an expression anywhere, and an extension block confuses all that is in it.
  if (language === "csharp")
    return has([/^ ?#(?:if|el|endif|[:!])/], 6) || /^\s*extension ?[(<]/m.test(source.text);
  if (language === "python")
    return (
      dedentsInBrackets(code.slice(Math.max(0, line - 2), endLine + 1)) ||
      isInTypeParameters(code.slice(0, line))
    );
  if (language === "typescript") return has([/^ ?<(?:$|[A-Z])/], 3);
  if (language !== "tsx" && language !== "javascript") return false;
  return (
    /<\/|\/>/.test(source.text) && around(lines, 0).some((text) => JSX.some((pattern) => pattern.test(text)))
  );
}

/** Another format that shares the file's ending, such as Hack or Qt's translations. */
export function isOtherLanguage({ text, language }: SourceFile): boolean {
  if (/^\ufeff?(?:<\?xml|<\?hh|---\r?\n|version https:\/\/git-lfs)/.test(text.slice(0, 100))) return true;
  return language === "php" && text.includes("__halt_compiler");
}

/** Macros make nearly any text valid C, so only a plain statement that lacks its semicolon is believed. */
function lacksSemicolon(error: SyntaxNode, text: string, next: string): boolean {
  if (!error.isMissing || error.type !== ";" || text.length > MAX_LINE) return false;
  if (text.slice(error.startPosition.column).trim() || /^\s*#|\b[A-Z_]{2}\w*|\\$/.test(next)) return false;
  return (
    /^\s+(?:return\b|break$|continue$|[\w\s*&.>[\]:<-]+ [-+|&]?= )/.test(text.trimEnd()) &&
    /^\s*[\w}]/.test(`${next}}`)
  );
}

/** The grammar takes a line that follows an operator for the end of the block, if it is indented less. */
function dedentsInBrackets(code: readonly string[]): boolean {
  return code.some((text, index) => {
    const above = code[index - 1] ?? "";
    return (
      /(?:[-+*/%.|&=<>]|\b(?:and|or|not|in|if|else))$/.test(above.trimEnd().slice(-6)) &&
      text.search(/\S/) < above.search(/\S/)
    );
  });
}

/** Whether the last of these lines is in a list such as `class A[`, whose defaults the grammar lacks. */
function isInTypeParameters(code: readonly string[]): boolean {
  const nearest = code.slice(0, -1).findLast((text) => /^\s*(?:\]|(?:async def|def|class|type) )/.test(text));
  return /\w\[\s*$/.test(nearest?.slice(-MAX_LINE) ?? "");
}
