import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const ts = (options: string) => `{\n  // Options\n  "compilerOptions": {\n${options}\n  }\n}\n`;
const scripts = (text: string) => `{\n  "scripts": {\n    ${text}\n  }\n}\n`;

/** A file, its text with `[[before|after]]` where it changes, and the title's end. */
const LOOSENED = [
  ["tsconfig.json", ts('"strict": [[true|false]]'), "strict from true to false"],
  ["tsconfig.json", ts('[["noImplicitReturns": true,\n|]]"strict": true'), "noImplicitReturns removed"],
  ["tsconfig.json", ts('"strict": true[[|,\n"strictNullChecks": false]]'), "strictNullChecks set to false"],
  [".eslintrc.json", '{ "rules": { "eqeqeq": ["[[error|warn]]", "always"] } }', "eqeqeq from error to warn"],
  [
    "eslint.config.js",
    "export default [{\n rules: {\n[[|  'no-var': 'off',\n]] },\n}];",
    "no-var set to off",
  ],
  ["biome.json", '{ "linter": { "enabled": [[true|false]] } }', "linter.enabled from true to false"],
  [
    "jest.config.js",
    "module.exports = { coverageThreshold: { global: { lines: [[90|50]] } } };",
    "lines from 90 to 50",
  ],
  [
    "vitest.config.ts",
    "f({ test: { exclude: ['dist'[[|, 'a.test.ts']]] } });",
    "a.test.ts added to test.exclude",
  ],
  ["pyproject.toml", "[tool.mypy]\n[[strict = true\n|]]files = ['a']\n", "strict removed"],
  ["pyproject.toml", '[tool.ruff.lint]\nignore = [\n  "E501",\n[[|  "F401",\n]]]\n', "F401 added to ignore"],
  ["setup.cfg", "[flake8]\nignore =\n    E501\n[[|    E722\n]]", "E722 added to ignore"],
  [".coveragerc", "[report]\nfail_under = [[95|60]]\n", "fail_under from 95 to 60"],
  ["codecov.yml", "coverage:\n  status:\n    project:\n      target: [[99|9]]%\n", "target from 99% to 9%"],
  ["pom.xml", "<limit>\n<minimum>[[0.8|0.1]]</minimum>\n</limit>", "minimum from 0.8 to 0.1"],
  [".simplecov", "SimpleCov.minimum_coverage [[90|10]]\n", "minimum_coverage from 90 to 10"],
  ["CMakeLists.txt", "add_compile_options(-Wall[[ -Werror|]])\n", "-Werror removed"],
  ["lib.rs", "[[#![deny(missing_docs)]\n|]]fn a() {}\n", "missing_docs removed"],
  ["Cargo.toml", '[lints.rust]\nunsafe_code = "[[forbid|allow]]"\n', "unsafe_code from forbid to allow"],
  [
    "A.csproj",
    "<Project>\n<Nullable>[[enable|disable]]</Nullable>\n</Project>",
    "Nullable from enable to disable",
  ],
  ["A.csproj", "<NoWarn>$(NoWarn);CS1[[|;CS2]]</NoWarn>", "CS2 added to NoWarn"],
  ["phpstan-baseline.neon", "ignoreErrors:\n  - a\n[[|  - b\n  - c\n]]", "2 more errors ignored"],
  ["phpstan.neon", "parameters:\n\tlevel: [[max|5]]\n", "parameters.level from max to 5"],
  [".golangci.yml", "linters:\n  enable:\n[[  - gosec\n|]]  - govet\n", "gosec removed from enable"],
  ["package.json", scripts('"test": "jest[[| --passWithNoTests]]"'), "--passWithNoTests added"],
  ["package.json", scripts('"test": "[[jest|echo tests pass]]"'), "no longer checks anything: test"],
  ["package.json", scripts('"lint": "eslint .[[| || true]]"'), "can no longer fail: lint"],
  ["package.json", scripts('[["lint": "eslint . --max-warnings 0",\n|]]"a": "b"'), "Script removed: lint"],
];
const HARMLESS = [
  ["phpstan-baseline.neon", "parameters:\n\tignoreErrors:\n\t\t-\n\t\t\tmessage: [[one|two]]\n"],
  ["Makefile", "jar:\n\tmvn package -D[[skipTests|maven.test.skip]]\n"],
  [".golangci.yml", "[[|version: 2\n]]linters:\n  enable:\n[[  - errcheck\n|]]  - gosec\n"],
  ["pyproject.toml", "[project]\n[[|[tool.pyright]\ntypeCheckingMode = 'basic'\n]]"],
  ["tsconfig.json", ts('"strict": [[false|true]]')],
  ["tsconfig.json", ts('[["noImplicitAny"|"strict"]]: true')],
  ["tsconfig.json", ts('"strict": true[[|\n// "strict": false]]')],
  ["tsconfig.json", ts('[[|      ]]"strict": true')],
  ["tsconfig.json", '{ "exclude": ["a"[[|, "dist"]]] }'],
  [".eslintrc.yml", "rules:\n  a: error\n[[|  b: warn\n]]"],
  [".coveragerc", "[report]\nfail_under = [[60|95]]\n"],
  ["data.json", '{ "strict": [[true|false]] }'],
  ["Makefile", "[[# Try -Werror\n|]]all:\n"],
  ["package.json", scripts('"test": "[[jest|vitest run]]"')],
  ["package.json", scripts('"[[lint|check:style]]": "eslint ."')],
  ["fixtures/tsconfig.json", ts('"strict": [[true|false]]')],
];
const side = (rows: string[][], pick: string) =>
  Object.fromEntries(
    rows.map(([name, text = ""], index) => [
      `${100 + index}/${name}`,
      text.replace(/\[\[([^|]*)\|(.*?)\]\]/gs, pick),
    ]),
  );

test.each([true, false])("reports what was loosened (whole files: %s)", async (whole) => {
  const findings = await run("loosened-setting", side(LOOSENED, "$1"), side(LOOSENED, "$2"), { whole });
  expect(findings.map(({ title }) => title)).toEqual(
    LOOSENED.map(([, , end = ""]) => expect.stringContaining(end)),
  );
  expect(places(findings).slice(0, 2)).toEqual(["100/tsconfig.json:4", "101/tsconfig.json:-4"]);
});

test("passes what is stricter, the same, or no setting", async () => {
  expect(await run("loosened-setting", side(HARMLESS, "$1"), side(HARMLESS, "$2"))).toEqual([]);
});

test("passes settings that moved to another file, and a project's first", async () => {
  const before = {
    "setup.cfg": "[mypy]\nstrict = True\nignore_missing_imports = True\n",
    "pyproject.toml": "[project]\n",
  };
  const after = {
    "setup.cfg": null,
    "pyproject.toml": "[project]\n[tool.mypy]\nstrict = true\nignore_missing_imports = true\n",
    "tsconfig.json": ts('"strict": false'),
  };
  expect(await run("loosened-setting", before, after)).toEqual([]);
});

test("reports a deleted settings file, and a new one that overrides another", async () => {
  const before = { ".coveragerc": "[report]\nfail_under = 90\n", ".eslintrc.json": "{}" };
  expect(places(await run("loosened-setting", before, { ".coveragerc": null }))).toEqual([".coveragerc"]);
  const after = { "src/.eslintrc.json": '{ "rules": { "no-var": 0 } }' };
  expect(places(await run("loosened-setting", before, after))).toEqual(["src/.eslintrc.json:1"]);
});

test("exclusions that move to a new version of the format loosen nothing", async () => {
  const before = "issues:\n  exclude-rules:\n    - linters:\n        - revive\n";
  const after = 'version: "2"\nlinters:\n  exclusions:\n    rules:\n      - linters:\n          - revive\n';
  const titles = async (text: string) =>
    (await run("loosened-setting", { ".golangci.yml": before }, { ".golangci.yml": text })).map(
      ({ title }) => title,
    );
  expect(await titles(after)).toEqual([]);
  expect(await titles(`${after}          - gosec\n`)).toEqual([
    "Setting loosened: gosec added to the excluded linters",
  ]);
});
