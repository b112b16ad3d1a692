/** How strict a value is: more is stricter, and `unset` is what holds without it. */
export interface Strictness {
  level: number;
  unset: number;
  /** Set for an item of a list, each of which is a setting of its own. */
  item?: true;
}

type Scale = (value: string) => Strictness | undefined;

/** Settings by the end of their path, which is in lower case with dots between keys and `_` for `-`. */
export interface Rule {
  keys: RegExp;
  scale: Scale;
}

const steps =
  (unset: number, ...levels: string[]): Scale =>
  (value) => {
    const level = levels.findIndex((names) => names.split(" ").includes(value.toLowerCase()));
    return level < 0 ? undefined : { level, unset };
  };
const [NO, YES] = ["false no off 0", "true yes on 1"];
/** On is strict. It may be inherited, so turning it off counts as well as dropping it. */
const strict = steps(0.5, NO, YES);
/** On is strict, and is the default. */
const strictByDefault = steps(1, NO, YES);
const lax = steps(1, YES, NO);
// A rule that is newly set to warn may have been off before.
const severity = steps(
  1,
  "off 0 none allow false ignore silent suppress null",
  "warn warning 1 info information suggestion hint",
  "error 2 deny forbid true",
);
const minimum: Scale = (value) => {
  const level = value === "max" ? 99 : Number.parseFloat(value);
  return Number.isNaN(level) ? undefined : { level, unset: Math.min(level, 0) };
};
const maximum: Scale = (value) => {
  const level = -Number.parseFloat(value);
  return Number.isNaN(level) ? undefined : { level, unset: level };
};
const required: Scale = (value) => (/^\$|^$/.test(value) ? undefined : { level: 1, unset: 0, item: true });
const exempt: Scale = (value) => (/^\$|^$/.test(value) ? undefined : { level: -1, unset: 0, item: true });
const BY_PRODUCT =
  /node_modules|\b(?:dist|build|out|coverage|vendor|target|tmp|temp|docs?|examples?|bench\w*|perf\w*|fixtures?|generated|venv|migrations)\b|(?:^|\/)\.\w|\.d\.ts|\.config\.|[dD]efault|\.(?:json|md|snap)$/;
/** Leaving out what is built, fetched or shown as an example loosens nothing. */
const exemptPath: Scale = (value) => (BY_PRODUCT.test(value) ? undefined : exempt(value));
const exemptSource: Scale = (value) => (/test|spec|mock/i.test(value) ? undefined : exemptPath(value));

const TSCONFIG = /^[tj]sconfig.*\.json$|^deno\.jsonc?$/;
const JS_LINT =
  /^\.(?:eslint|oxlint|stylelint)rc|^(?:eslint|stylelint|xo)\.config\.|^(?:biome|tslint|package)\.jsonc?$/;
const JS_TEST =
  /^(?:jest|vitest|vite|nyc|karma)\.(?:[\w-]+\.)?conf(?:ig)?\.|^\.(?:nyc|c8|mocha)rc|^package\.json$/;
const PYTHON =
  /^(?:pyproject\.toml|setup\.cfg|tox\.ini|\.?mypy\.ini|pytest\.(?:ini|toml)|\.flake8|\.?pylintrc|\.?ruff\.toml|\.coveragerc|pyrightconfig\.json)$/;
const MSBUILD = /\.(?:[a-z]{2,3}proj|props|targets)$/;
const PHPSTAN = /^phpstan[\w.-]*\.neon(?:\.dist)?$/;
const PHPUNIT = /^phpunit[\w.-]*\.xml(?:\.dist)?$/;
const PSALM = /^psalm\.xml(?:\.dist)?$/;
const GOLANGCI = /^\.golangci\.(?:ya?ml|toml|json)$/;
const CODECOV = /^\.?codecov\.ya?ml$/;
const MAVEN = /^pom\.xml$/;
const RUBOCOP = /^\.rubocop\.ya?ml$/;

/** What `strict` turns on by itself, in TypeScript and in mypy. */
export const IMPLIED =
  /(?:strict\w+|noimplicit(?:any|this)|alwaysstrict|useunknownincatchvariables|disallow_\w+|check_untyped_defs|warn_(?:return_any|unused_\w+|redundant_casts)|no_implicit_\w+)$/;

const TABLE: [RegExp, string, Scale][] = [
  [
    TSCONFIG,
    "strict\\w*|alwaysstrict|no(?:implicit|unchecked|fallthrough|property)\\w+|noemitonerror",
    strict,
  ],
  [TSCONFIG, "nounused\\w+|exactoptionalpropertytypes|useunknownincatchvariables|checkjs", strict],
  [
    TSCONFIG,
    "skiplibcheck|nocheck|suppress\\w+errors|allowun(?:reachablecode|usedlabels)|nostrictgenericchecks",
    lax,
  ],
  [TSCONFIG, "^exclude", exemptSource],
  [/^next\.config\./, "ignorebuilderrors|ignoreduringbuilds", lax],
  [JS_LINT, "linter\\.enabled|rules\\.(?:\\w+\\.)?recommended", strictByDefault],
  [/^biome/, "rules\\.\\w+(?:\\.\\w+)?(?:\\.level)?", severity],
  [JS_LINT, "rules\\.[^.]+", severity],
  [/^\.eslintrc|^eslint\.config/, "^(?:[^.]*/[^.]+|no_\\w+)", severity],
  [JS_LINT, "ignorepatterns|ignores|(?:linter|files)\\.ignore", exemptSource],
  [
    JS_TEST,
    "(?:thresholds?|nyc|c8|coverage|global)\\.(?:.*\\.)?(?:lines|branches|functions|statements)",
    minimum,
  ],
  [/^(?!package)(?:jest|vite|\.?nyc|\.c8)/, "lines|branches|functions|statements", minimum],
  [JS_TEST, "check_?coverage|thresholds\\.(?:100|perfile)|forbid_?only", strict],
  [JS_TEST, "passwithnotests|dangerouslyignoreunhandlederrors|allowonly", lax],
  [JS_TEST, "testpathignorepatterns|test\\.exclude", exemptPath],
  [JS_TEST, "coveragepathignorepatterns|(?:coverage|nyc|c8)\\.exclude", exemptSource],
  [/^\.(?:nyc|c8)rc/, "^exclude", exemptSource],
  [/^\.mocharc/, "^(?:ignore|exclude)", exemptPath],
  [
    PYTHON,
    "strict(?:_\\w+)?|disallow_\\w+|warn_\\w+|check_untyped_defs|no_implicit_\\w+|xfail_strict",
    strict,
  ],
  [PYTHON, "ignore_errors|ignore_missing_imports|allow_untyped_\\w+|implicit_optional|exit_zero", lax],
  [PYTHON, "typecheckingmode", steps(1, "off", "basic", "standard", "strict", "recommended all")],
  [PYTHON, "report[a-z]+", severity],
  [PYTHON, "fail_under", minimum],
  [PYTHON, "max_complexity", maximum],
  [PYTHON, "run\\.branch", strict],
  [PYTHON, "filterwarnings", (value) => (value === "error" ? required(value) : undefined)],
  [PYTHON, "(?:extend_)?select|enable_error_code", required],
  [
    PYTHON,
    "(?:^|(?:ruff|lint|flake8)\\.)(?:extend_)?ignore|per_file_ignores(?:\\..+)?|disable(?:_error_code)?",
    exempt,
  ],
  [PYTHON, "omit|(?:mypy|ruff|lint|flake8|pyright)\\.(?:extend_)?exclude", exemptSource],
  [PYTHON, "norecursedirs", exemptPath],
  [CODECOV, "target", minimum],
  [CODECOV, "threshold", maximum],
  [CODECOV, "informational", lax],
  [CODECOV, "status\\.(?:project|patch)|enabled", strictByDefault],
  [CODECOV, "^ignore", exemptSource],
  [/^\.?(?:cargo|tarpaulin)\.toml$/i, "lints\\.(?:rust|clippy|rustdoc)\\.\\w+(?:\\.level)?", severity],
  [/^\.?tarpaulin\.toml$/, "fail_under", minimum],
  [MSBUILD, "\\w*treatwarningsaserrors|enforcecodestyleinbuild|treatwarningaserror", strict],
  [MSBUILD, "enablenetanalyzers|runanalyzers\\w*|nugetaudit", strictByDefault],
  [MSBUILD, "nullable", steps(0.5, "disable", "annotations", "warnings", "enable")],
  [MSBUILD, "analysismode", steps(1, "none", "default", "minimum", "recommended", "all allenabledbydefault")],
  [MSBUILD, "warninglevel|threshold", minimum],
  [MSBUILD, "nowarn|warningsnotaserrors", exempt],
  [MSBUILD, "warningsaserrors", required],
  [/^\.(?:editor|global)config$/, "dotnet_(?:analyzer_)?diagnostic\\..*severity", severity],
  [MAVEN, "failon(?:warnings?|violation|error)|failsonerror|haltonfailure", strict],
  [
    MAVEN,
    "skiptests|skipits|testfailureignore|(?:test|jacoco|checkstyle|spotbugs|pmd)\\.skip|failure\\.ignore",
    lax,
  ],
  [MAVEN, "minimum", minimum],
  [MAVEN, "excludes\\.exclude", (value) => (/Test|IT\b/.test(value) ? exempt(value) : undefined)],
  [PHPSTAN, "level", minimum],
  [PHPSTAN, "check[a-z]+|reportunmatchedignorederrors", strict],
  [PHPSTAN, "ignoreerrors(?:\\.(?:message|identifier))?", exempt],
  [PHPSTAN, "excludepaths(?:\\.\\w+)?", exemptSource],
  [PSALM, "psalm\\.errorlevel", maximum],
  [PSALM, "errorlevel", severity],
  [PHPUNIT, "failon[a-z]+|bestrictabout(?!todo)[a-z]+", strict],
  [PHPUNIT, "testsuite\\.exclude", exemptPath],
  [GOLANGCI, "(?:linters|formatters)\\.enable", required],
  [
    GOLANGCI,
    "linters\\.disable|(?:exclude_rules|exclusions\\.rules)\\.linters|issues\\.exclude|gosec\\.excludes",
    exempt,
  ],
  [GOLANGCI, "enable_all", strict],
  [GOLANGCI, "run\\.tests|issues_exit_code", strictByDefault],
  [RUBOCOP, "enabled", strictByDefault],
  [RUBOCOP, "max", maximum],
  [RUBOCOP, "exclude", exemptSource],
  [/^\.swiftlint\.yml$/, "disabled_rules", exempt],
  [/^\.swiftlint\.yml$/, "opt_in_rules", required],
  [/^\.clang-tidy$/, "warningsaserrors", required],
];

/** The first rule that fits a setting decides. */
export function rulesFor(name: string): Rule[] {
  return TABLE.filter(([files]) => files.test(name)).map(([, keys, scale]) => ({
    keys: new RegExp(`(?:^|\\.)(?:${keys})$`),
    scale,
  }));
}
