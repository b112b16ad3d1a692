import type { LanguageEntry } from "../rules/language.js";
import { COMMENT, OPENS } from "../rules/lexical.js";
import { NAME_LIST } from "../rules/names.js";
import { BRACKETS, coverage, disable, lint, typeCheck, UNNAMED } from "../rules/suppressions.js";
import { statement } from "../rules/tests.js";
import { javascriptErrors, tsxErrors, typescriptErrors } from "./javascript/errors.js";
import { outline } from "./javascript/outline.js";
import { resolve } from "./javascript/resolve.js";

const REGEX_LITERAL = String.raw`(?<=(?:[=(,:!&|?;[]|return) ?)\/(?:\\.|\[[^\]\n]{0,80}\]|[^/\\[\n]){1,200}\/`;

/** What holds wherever JavaScript is written, even in a page. */
export const SCRIPT = {
  suppressions: [
    lint("ESLint", disable("eslint")),
    lint("ESLint", String.raw`eslint(?<wide>) +"?(?<rules>[\w@/-]+)"?: *\[?["']?(?:off|0)\b`),
    lint("Oxlint", disable("oxlint")),
    lint("TSLint", String.raw`tslint:disable(?:-next-line|-line|(?<wide>))(?:: *(?<rules>[\w -]+))?`),
    lint("Deno lint", String.raw`deno-lint-ignore(?<wide>-file)?(?<rules>(?: +\w[\w-]*)*)`),
    lint("JSHint", "jshint ignore:(?:line|(?<wide>start))"),
    typeCheck("TypeScript", String.raw`@ts-(?:ignore|expect-error|(?<wide>nocheck))\b`, UNNAMED),
    typeCheck("Flow", String.raw`\$Flow(?:FixMe|ExpectedError|Ignore)${BRACKETS}`),
    coverage(String.raw`(?:istanbul|[cv]8) ignore (?:next|if|else|start|(?<wide>file))\b`),
    coverage("node:coverage (?:disable|ignore next)|deno-coverage-ignore(?!-stop)(?<wide>-file)?"),
  ],
  breakpoint:
    /(?<![\w$.])debugger(?=\s*(?:;|\}|$))(?<!(?:[=(,:+]|\b(?:return|const|let|var))\s*debugger)|\b(?:page|cy)\.pause\(\)/,
};

/** What holds in a module or a component, whether or not it is parsed. */
export const MODULE: Omit<LanguageEntry, "extensions"> = {
  ...SCRIPT,
  family: "javascript",
  comments: COMMENT.slashes,
  quotes: String.raw`${OPENS.slashComment}|${REGEX_LITERAL}|(?<long>\x60)|${OPENS.string}`,
  resolve,
  names: {
    scope: "module",
    builtIns: `Record Partial Required Readonly Pick Omit Exclude Extract NonNullable Parameters ReturnType Awaited
    InstanceType NoInfer Uppercase Lowercase Capitalize Uncapitalize Iterable AsyncIterable IterableIterator Generator
    PromiseLike ArrayLike Disposable AsyncDisposable Node Element Text Comment Document Window Range Selection Image Option
    Location History Storage Cache Worker Body BodyInit HeadersInit RequestInit ResponseInit RequestInfo BufferSource JSX
    FetchEvent CloseEvent ErrorEvent Notification Keyframe Animation Plugin Position Credential Permissions NodeJS React
    window document self location history name event status open close stop print origin top parent screen alert confirm
    require module exports __dirname __filename describe it test expect beforeEach afterEach before after jest vi`,
    isGlobal: (name) => name in globalThis || /^(?:HTML|SVG|CSS|DOM)[A-Z]/.test(name),
    importLine: new RegExp(`\\b(?:import|require)\\b|\\bfrom ?["']|^\\s*["'][^"']+["'],?$|${NAME_LIST}`),
    undefinedNames: {
      alsoBinds: /\b(?:namespace|module|import|using|declare) |\btypeof /,
      commonImports: "fs http https os path util zlib",
      declaringFiles: /\.html?$|\.d\.[cm]?ts$|eslint|jshint|biome|\.conf(?:ig)?\.|setup/i,
    },
    typePosition: "colon",
    // An alias or an object's type may be computed from others.
    bases: ({ type, header, listAfterName }) =>
      /\b(?:class|interface|enum)\b/.test(header) || type.body?.type === "object_type"
        ? listAfterName(/\bextends\b(.*?)(?:\bimplements\b|$)/s)
        : null,
  },
  tests: {
    platform: "javascript",
    style: "jest",
    files: /[._](?:test|spec|cy)\.[cm]?[jt]sx?$/,
    calls:
      /(?<![\w$.])(?:(?:Deno|t|QUnit|vitest)\.)?([fx]?)(it|test|specify|describe|context|suite|Scenario|(?<=QUnit\.)(?:module|only|skip|todo))\b/g,
    markers: [
      statement(/(?<![\w$.])(?:this|t|ctx|context|test|testInfo)\.(?:skip|fixme|todo)(?=\()/g, "optional"),
      statement(/(?<![\w$.])(?:pending|skip)(?=\((?:["'`] *["'`])?\))/g, "skip"),
      statement(/(?<![\w$.])test\.fail(?=\(\))/g, "expected-failure"),
    ],
    needsMatcher: "expect",
  },
};

export const javascript: LanguageEntry = {
  ...MODULE,
  extensions: "js mjs cjs jsx",
  grammar: () => import("#grammars/javascript"),
  outline,
  functions: {
    named: "function_declaration generator_function_declaration method_definition",
    anonymous: "arrow_function function_expression generator_function",
  },
  errors: javascriptErrors,
  stubs: { values: String.raw`Promise\.resolve\(\)` },
};

export const typescript: LanguageEntry = {
  ...javascript,
  extensions: "ts mts cts",
  grammar: () => import("#grammars/typescript"),
  errors: typescriptErrors,
};

export const tsx: LanguageEntry = {
  ...javascript,
  extensions: "tsx",
  grammar: () => import("#grammars/tsx"),
  errors: tsxErrors,
};
