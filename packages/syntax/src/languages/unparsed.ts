import type { LanguageEntry } from "../rules/language.js";
import { COMMENT, JAVA_LIKE, OPENS, PYTHON_LIKE, SHELL_LIKE } from "../rules/lexical.js";
import { ARGUMENTS, coverage, inCode, LIST, lint, typeCheck, UNNAMED } from "../rules/suppressions.js";
import { annotation, namedAsTest, statement } from "../rules/tests.js";
import { c } from "./c.js";
import { SUPPRESS_MESSAGE } from "./csharp.js";
import { JVM_SUPPRESSIONS, JVM_TESTS } from "./java.js";
import { MODULE, SCRIPT } from "./javascript.js";
import { PYTHON_SUPPRESSIONS } from "./python.js";

const COMPONENT = { ...MODULE, comments: `${COMMENT.markup}|${COMMENT.slashes}` };
const JVM = { ...JAVA_LIKE, tests: JVM_TESTS, suppressions: JVM_SUPPRESSIONS };
const HCL_LIKE = { comments: `${COMMENT.slashes}|${COMMENT.hash}` };
const { grammar, outline, resolve, names, ...C_LIKE } = c;

/** The languages that have no grammar. Their comments and strings are found by patterns. */
export const UNPARSED: LanguageEntry[] = [
  { extensions: "astro", ...COMPONENT },
  {
    extensions: "svelte",
    ...COMPONENT,
    suppressions: [...SCRIPT.suppressions, lint("Svelte", `svelte-ignore +${LIST}`)],
  },
  {
    extensions: "vue",
    ...COMPONENT,
    suppressions: [
      ...SCRIPT.suppressions,
      typeCheck("Vue", String.raw`@vue-(?:ignore|expect-error|skip)\b`, UNNAMED),
    ],
  },
  { extensions: "html htm", ...SCRIPT, comments: COMMENT.markup },
  { extensions: "xml svg csproj props targets xaml plist", comments: COMMENT.markup },
  { extensions: "css", comments: COMMENT.block },
  { extensions: "zig sol proto scss less fs json jsonc json5", comments: COMMENT.slashes },
  { ...C_LIKE, extensions: "m mm inl cu" },
  { extensions: "groovy gradle", ...JVM },
  {
    extensions: "scala",
    ...JVM,
    suppressions: [...JVM_SUPPRESSIONS, inCode(lint("the compiler", String.raw`@nowarn\b(?:${ARGUMENTS})?`))],
  },
  {
    extensions: "swift",
    ...JAVA_LIKE,
    tests: {
      platform: "swift",
      declarations: /\bfunc +(\w+)|\b(?:class|struct) +(\w+)/g,
      annotation: /@Test\b/,
      isTestIn: () => namedAsTest,
      markers: [
        statement(/\bthrow XCTSkip(?=\()/g, "skip"),
        statement(/\btry XCTSkipIf(?=\()/g, "if"),
        statement(/\btry XCTSkipUnless(?=\()/g, "unless"),
        annotation(/\.disabled(?=\((?!if))/g, "skip"),
      ],
      expect: "assertion",
    },
    suppressions: [lint("SwiftLint", String.raw`swiftlint:disable(?::\w+|(?<wide>))(?<rules>(?: +\w+)+)`)],
  },
  {
    extensions: "dart",
    ...JAVA_LIKE,
    suppressions: [
      coverage(String.raw`coverage[:-]ignore(?:-line|-start|(?<wide>-file))?(?![\w-])`),
      lint("the Dart analyzer", `ignore(?<wide>_for_file)?: *${LIST}`),
    ],
  },
  { extensions: "pyx", ...PYTHON_LIKE, suppressions: PYTHON_SUPPRESSIONS },
  { extensions: "toml jl bzl", ...PYTHON_LIKE },
  {
    extensions: "ex exs",
    ...PYTHON_LIKE,
    suppressions: [lint("Credo", `credo:disable-for-(?:next-line|(?<wide>this-file))(?: +${LIST})?`)],
  },
  { extensions: "sh bash zsh bats pl pm t", ...SHELL_LIKE },
  { extensions: "ps1 psm1", suppressions: [SUPPRESS_MESSAGE] },
  {
    extensions: "yml yaml",
    suppressions: [
      lint("yamllint", String.raw`yamllint disable(?:-line|(?<wide>))(?<rules>(?: rule:[\w-]+)*)`),
    ],
  },
  { extensions: "tf", ...HCL_LIKE, ...SHELL_LIKE },
  { extensions: "hcl nix", ...HCL_LIKE },
  {
    extensions: "lua",
    comments: String.raw`--\[\[[^]*?(?:\]\]|$)|--[^\n]*`,
    quotes: String.raw`(?:--)?\[(?<level>={0,9})\[|(?<line>--)|${OPENS.string}`,
    suppressions: [lint("Luacheck", `luacheck: *(?:push )?ignore(?: +${LIST})?`)],
  },
  { extensions: "sql hs elm", comments: String.raw`--[^\n]*|${COMMENT.block}` },
  { extensions: "clj cljs el lisp scm asm", comments: String.raw`;[^\n]*` },
  { extensions: "ini cfg", comments: String.raw`(?<!\S)[;#][^\n]*` },
  { extensions: "erl", comments: String.raw`%[^\n]*` },
];
