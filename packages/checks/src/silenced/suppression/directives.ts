/** One way to silence a tool. */
export interface Directive {
  tool: string;
  /** Tools of one family replace each other. */
  family: "lint" | "type" | "coverage";
  /** Its group `rules` lists what is silenced, and its group `wide` matches when more than a statement is. */
  pattern: string;
  /** The endings of the files in which it works. */
  files: string;
  /** Set when it cannot name rules, so that naming none is not a choice. */
  unnamed?: true;
}

/** Found in every line that holds a directive, and in few others. */
export const HINT =
  /disable|ignore|expect-error|@vue-skip|\beslint |suppress|no-?(?:qa|check|sec|lint|cov|sonar|pmd|inspection|semgrep|type|warn|verify)|pragma|(?:allow|expect)\(.{0,200}\]|\[(?:allow|expect)\(|_EXCL_|ExcludeFrom|checkstyle:|rubocop:|pyright:|mypy:|pyre-|\$Flow|coverage\(off|tarpaulin/i;

const JS = "js jsx mjs cjs ts tsx mts cts vue svelte astro html";
const PY = "py pyi pyw pyx";
const C = "c h cc cpp cxx hh hpp hxx ipp inl m mm cu";
const JVM = "java kt kts groovy scala";
const RB = "rb rake gemspec ru Rakefile Gemfile";
const ANY = "";

const NAME = String.raw`[\w@][\w@/.:*-]*`;
const LIST = `(?<rules>${NAME}(?: *, *${NAME})*)`;
const CODES = String.raw`(?<rules>[A-Z]+\d+(?:[, ]+[A-Z]+\d+)*)`;
const BRACKETS = String.raw`(?: ?\[(?<rules>[^\]]*)\])?`;
// After a bare word, more words are a sentence about it.
const ALONE = String.raw`(?= *(?:$|[^\w\s.,'"\x60]))`;

const of =
  (family: Directive["family"], unnamed?: true) =>
  (tool: string, files: string, pattern: string): Directive => ({
    tool,
    family,
    files,
    pattern,
    ...(unnamed && { unnamed }),
  });
const [lint, type, coverage] = [of("lint"), of("type"), of("coverage", true)];
const [plainLint, plainType] = [of("lint", true), of("type", true)];
const disable = (name: string) => `${name}-disable(?:-next-line|-line|(?<wide>))(?: +${LIST})?${ALONE}`;

/** These start a comment. */
export function commentDirectives(): Directive[] {
  return [
    lint("ESLint", JS, disable("eslint")),
    lint("ESLint", JS, String.raw`eslint(?<wide>) +"?(?<rules>[\w@/-]+)"?: *\[?["']?(?:off|0)\b`),
    lint("Oxlint", JS, disable("oxlint")),
    lint("Stylelint", ANY, disable("stylelint")),
    lint(
      "Biome",
      ANY,
      String.raw`biome-ignore(?<wide>-all|-start)? +(?:lint|(?<rules>lint/[\w/]+))(?=[:(]|$)`,
    ),
    lint("TSLint", JS, String.raw`tslint:disable(?:-next-line|-line|(?<wide>))(?:: *(?<rules>[\w -]+))?`),
    lint("Deno lint", JS, String.raw`deno-lint-ignore(?<wide>-file)?(?<rules>(?: +\w[\w-]*)*)`),
    lint("JSHint", JS, "jshint ignore:(?:line|(?<wide>start))"),
    lint("Svelte", "svelte", `svelte-ignore +${LIST}`),
    plainType("TypeScript", JS, String.raw`@ts-(?:ignore|expect-error|(?<wide>nocheck))\b`),
    plainType("Vue", "vue", String.raw`@vue-(?:ignore|expect-error|skip)\b`),
    type("Flow", JS, String.raw`\$Flow(?:FixMe|ExpectedError|Ignore)${BRACKETS}`),
    coverage("coverage", JS, String.raw`(?:istanbul|[cv]8) ignore (?:next|if|else|start|(?<wide>file))\b`),
    coverage(
      "coverage",
      JS,
      "node:coverage (?:disable|ignore next)|deno-coverage-ignore(?!-stop)(?<wide>-file)?",
    ),
    lint("flake8 or Ruff", PY, `(?<wide>(?:flake8|ruff): *)?(?:noqa|NOQA)(?::? *${CODES}|${ALONE})`),
    lint("flake8 or Ruff", PY, `ruff: *(?:disable|ignore|(?<wide>file-ignore))${BRACKETS}`),
    lint("Pylint", PY, `pylint: *(?:disable(?:-next)? *= *${LIST}|(?<wide>skip-file|disable-all))`),
    type("mypy", PY, String.raw`type: *ignore\b${BRACKETS}`),
    type("mypy", PY, `mypy:(?<wide>) *(?:ignore-errors|allow-[a-z-]+|disable-error-code *= *"?${LIST})`),
    type("Pyright", PY, String.raw`pyright: *ignore\b${BRACKETS}`),
    type("Pyright", PY, String.raw`pyright:(?<wide>) *(?:basic\b|(?<rules>report\w+) *= *(?:false|none))`),
    type(
      "the type checker",
      PY,
      `(?:(?:ty|pyrefly): *ignore|pyre-(?:ignore|fixme)(?<wide>-all-errors)?)${BRACKETS}`,
    ),
    type("pytype", PY, `pytype: *(?:disable=${LIST}|(?<wide>skip-file))`),
    lint("the security scan", `${PY} go`, String.raw`(?:nosec|gosec:disable)\b(?::? *${CODES}|${ALONE})`),
    coverage("coverage", PY, String.raw`(?:pragma|PRAGMA):? *(?:no|NO) *(?:cover|COVER|branch)\b`),
    lint("golangci-lint", "go", `nolint(?:: ?${LIST}|${ALONE})`),
    lint("Staticcheck", "go", `lint:(?<wide>file-)?ignore +${LIST}`),
    lint("revive", "go", `revive:disable(?:-next-line|-line|(?<wide>))(?::${LIST})?`),
    lint("clang-tidy", C, String.raw`NOLINT(?:NEXTLINE|(?<wide>BEGIN))?\b(?:\((?<rules>[^)]*)\))?`),
    lint("Cppcheck", C, `cppcheck-suppress(?<wide>-file|-begin)?[ []+${LIST}`),
    coverage("coverage", ANY, String.raw`(?:LCOV|GCOVR?|GRCOV)_EXCL_(?:BR_)?(?:LINE|START)\b`),
    coverage("coverage", "dart go", String.raw`coverage[:-]ignore(?:-line|-start|(?<wide>-file))?(?![\w-])`),
    plainLint("Sonar", ANY, String.raw`NOSONAR\b`),
    plainLint("PMD", JVM, String.raw`NOPMD\b`),
    lint("Checkstyle", JVM, `(?:CHECKSTYLE[:. ]OFF|SUPPRESS CHECKSTYLE):? *${LIST}?`),
    lint("the IDE's inspection", ANY, `noinspection +${LIST}${ALONE}`),
    lint("ReSharper", "cs", `ReSharper disable(?: once|(?<wide>)) +${LIST}`),
    lint("Semgrep", ANY, `nosemgrep(?:: *${LIST}|${ALONE})`),
    lint("RuboCop", RB, `(?:rubocop|standard) *: *(?:disable|todo) +${LIST}`),
    plainType("Sorbet", RB, "typed: *(?<wide>ignore)"),
    coverage("coverage", RB, ":nocov:|simplecov:disable"),
    type("PHPStan", "php", String.raw`@phpstan-ignore(?:-next-line|-line| +${LIST}|\b)`),
    type("Psalm", "php", `@(?:psalm|phan(?<wide>-file)?)-suppress(?:-next-line|-current-line)? +${LIST}`),
    lint(
      "PHP_CodeSniffer",
      "php",
      String.raw`@?phpcs:(?:ignore|(?<wide>disable|ignoreFile))\b(?: +${LIST})?`,
    ),
    lint("PHP_CodeSniffer", "php", String.raw`@codingStandardsIgnore(?:Line|Start|(?<wide>File))\b`),
    lint("PHPMD", "php", String.raw`@SuppressWarnings\((?<rules>[^)]*)\)`),
    coverage("coverage", "php", String.raw`@codeCoverageIgnore(?:Start)?\b`),
    lint("ShellCheck", ANY, `shellcheck +(?:[a-z-]+=[^ ]+ +)?disable=${LIST}`),
    lint("Hadolint", ANY, `hadolint (?<wide>global )?ignore=${LIST}`),
    lint("yamllint", "yml yaml", String.raw`yamllint disable(?:-line|(?<wide>))(?<rules>(?: rule:[\w-]+)*)`),
    lint("SwiftLint", "swift", String.raw`swiftlint:disable(?::\w+|(?<wide>))(?<rules>(?: +\w+)+)`),
    lint("ktlint", "kt kts", `ktlint-disable(?: +${LIST})?`),
    lint("the Dart analyzer", "dart", `ignore(?<wide>_for_file)?: *${LIST}`),
    lint("Luacheck", "lua", `luacheck: *(?:push )?ignore(?: +${LIST})?`),
    lint("Credo", "ex exs", `credo:disable-for-(?:next-line|(?<wide>this-file))(?: +${LIST})?`),
    lint("the security scan", ANY, `(?:checkov:skip=|(?:tfsec|trivy):ignore:|tflint-ignore: *)${LIST}`),
  ];
}

const ARGUMENTS = String.raw`\s*\((?<rules>[^)]{0,2000})\)`;

/** These are code, and may run over several lines. */
export function codeDirectives(): Directive[] {
  return [
    lint(
      "the Rust lint",
      "rs",
      String.raw`#(?<wide>!)?\[\s*(?:cfg_attr\([^\]]{0,200}?,\s*)?(?:allow|expect)${ARGUMENTS}`,
    ),
    coverage(
      "coverage",
      "rs",
      String.raw`#(?<wide>!)?\[[^\]\n]{0,80}(?:coverage\(off\)|no_coverage|not\(tarpaulin)`,
    ),
    lint(
      "the compiler or linter",
      JVM,
      `@(?<wide>file:)?(?:java\\.lang\\.)?Suppress(?:Warnings|FBWarnings|Lint)?${ARGUMENTS}`,
    ),
    lint("the compiler", "scala", String.raw`@nowarn\b(?:${ARGUMENTS})?`),
    lint(
      "the compiler",
      C,
      String.raw`(?:# *pragma +|_Pragma\(")(?:GCC|clang) +diagnostic +ignored +\\?"(?<rules>[^"\\\n]*)`,
    ),
    lint(
      "the compiler",
      C,
      String.raw`(?:# *pragma +|__pragma\()warning *\( *(?:disable|suppress) *:(?<rules>[\d ]*)`,
    ),
    lint("the compiler", C, "# *pragma +(?:GCC|clang) +(?<wide>system_header)"),
    lint("the compiler", "cs", String.raw`# *pragma +warning +disable\b(?: +${LIST})?`),
    plainType("nullable analysis", "cs", String.raw`# *nullable +(?<wide>disable)\b`),
    lint(
      "the analyzer",
      "cs ps1 psm1",
      String.raw`(?:\[|, )(?<wide>(?:assembly|module): *)?[\w.]{0,80}SuppressMessage(?:Attribute)?\(\s*"[^"]{0,200}",\s*["'](?<rules>\w*)`,
    ),
    coverage(
      "coverage",
      "cs",
      String.raw`(?:\[|, )(?<wide>assembly: *)?[\w.]{0,80}ExcludeFromCodeCoverage(?:Attribute)?(?=[\](,])`,
    ),
    coverage("coverage", "php", String.raw`#\[[\w\\]{0,80}CodeCoverageIgnore\b`),
    plainType("the type checker", PY, String.raw`@(?:\w{1,20}\.)?no_type_check\b`),
  ];
}
