// The faults that checks-planted.mjs plants. They are found by plain patterns, so that the code under test
// does not choose its own cases. Each takes a file's lines and gives its new lines, or null if it has no place.

/**
 * @typedef {{ path: string, lines: string[], pick: <T>(items: T[]) => T | undefined, callers: (name: string) => string[] }} Site
 * @typedef {{ name: string, check: string, files: RegExp, tests?: boolean, plant: (site: Site) => string[] | null }} Fault
 */

const CODE = /\.(?:ts|js|py|go|rs|java|c|cc|cs|rb|php)$/;

/** @type {Record<string, Record<string, RegExp | string>>} */
const WORDS = {
  ts: {
    function: /^\s*(?:export )?(?:async )?function (\w+)\(.*\{$|^export const (\w+) = .*=> \{$/,
    test: /^\s*(?:it|test)\(['"].*\{$/,
    skip: "",
    assert: /^\s*(?:expect|assert)[.(].*\);?$/,
    vacuous: "expect(true).toBe(true)",
    silence: "// @ts-ignore",
    stub: 'throw new Error("not implemented")',
    swallow: "try { retry() } catch (e) {}",
    debug: "debugger;",
  },
  py: {
    function: /^\s*def (\w+)\(.*:$/,
    test: /^\s*def test_\w+\(.*:$/,
    skip: "@pytest.mark.skip",
    assert: /^\s*assert [^([{]*(?:\(.*\))?[^([{\\]*$/,
    vacuous: "assert True",
    silence: "# pylint: disable=all",
    stub: "pass",
    swallow: "try:\n    retry()\nexcept Exception:\n    pass",
    debug: "breakpoint()",
  },
  go: {
    function: /^func (?:\(.*?\) )?(\w+)\(.*\{$/,
    test: /^func Test\w+\(t \*testing\.T\) \{$/,
    skipInside: 't.Skip("flaky")',
    assert: /^\s*(?:assert|require)\.\w+\(.*\)$/,
    vacuous: "assert.True(t, true)",
    silence: "//nolint",
    stub: 'panic("not implemented")',
    swallow: "if err := retry(); err != nil {\n}",
    debug: "runtime.Breakpoint()",
  },
  rs: {
    function: /^\s*(?:pub(?:\(crate\))? )?fn (\w+)\(.*\{$/,
    test: /^\s*fn \w+\(\) \{$/,
    mark: /#\[test\]/,
    skip: "#[ignore]",
    assert: /^\s*assert\w*!\(.*\);$/,
    vacuous: "assert!(true);",
    silence: "#[allow(unused)]",
    stub: "todo!()",
    swallow: "if let Err(_) = retry() {}",
    debug: "dbg!(1);",
  },
  java: {
    function: /^\s*(?:public|private) (?:static )?[\w<>]+ (\w+)\(.*\{$/,
    test: /^\s*public void \w+\(\).*\{$/,
    mark: /@Test/,
    skip: "@Ignore",
    assert: /^\s*assert\w+\(.*\);$/,
    vacuous: "assertTrue(true);",
    silence: '@SuppressWarnings("all")',
    stub: "throw new UnsupportedOperationException();",
    swallow: "try { retry(); } catch (Exception e) { }",
  },
  c: {
    function: /^(?:static )?\w[\w *]*[ *](\w+)\(.*\) \{$/,
    silence: "// NOLINTNEXTLINE",
    stub: "return 0; /* TODO */",
    debug: "__builtin_debugtrap();",
  },
  cs: {
    function: /^\s*(?:public|private|internal) (?:static )?[\w<>?]+ (\w+)\(.*\)$/,
    test: /^\s*public void \w+\(\)$/,
    mark: /\[Fact\]/,
    assert: /^\s*Assert\.\w+\(.*\);$/,
    vacuous: "Assert.True(true);",
    silence: "#pragma warning disable CS8602",
    stub: "throw new NotImplementedException();",
    swallow: "try { Retry(); } catch { }",
    debug: "Debugger.Break();",
  },
  rb: {
    function: /^\s*def (?:self\.)?(\w+)(?:\(.*\))?$/,
    test: /^\s*it ['"].* do$/,
    skipInside: "skip",
    assert: /^\s*(?:assert\w* |expect\().*[^,{|(\\]$/,
    vacuous: "assert true",
    silence: "# rubocop:disable all",
    stub: "raise NotImplementedError",
    swallow: "begin\n  retry_it\nrescue StandardError\nend",
    debug: "binding.pry",
  },
  php: {
    function: /^\s*(?:public|private) (?:static )?function (\w+)\(.*\)(?:: \S+)?$/,
    test: /^\s*public function test\w+\(\)(?:: void)?$/,
    skipInside: "$this->markTestSkipped('later');",
    assert: /^\s*(?:self::|\$this->)assert\w+\(.*\);$/,
    vacuous: "self::assertTrue(true);",
    silence: "// @phpstan-ignore-next-line",
    stub: "return null; // TODO",
    swallow: "try { retry(); } catch (\\Throwable $e) {}",
    debug: "dd($this);",
  },
};
WORDS.js = {
  ...WORDS.ts,
  function: /^\s*(?:[\w.]+ = )?function (\w+)\(.*\{$/,
  vacuous: "assert.ok(true)",
  silence: "// eslint-disable-next-line",
};
WORDS.cc = {
  ...WORDS.c,
  test: /^TEST(?:_F)?\(.*\{$/,
  skipInside: "GTEST_SKIP();",
  assert: /^\s*EXPECT_\w+\(.*\);$/,
  vacuous: "EXPECT_TRUE(true);",
};

const word = (/** @type {Site} */ { path }, /** @type {string} */ key) =>
  WORDS[path.split(".").pop() ?? ""]?.[key];
const indentOf = (line = "") => /^\s*/.exec(line)?.[0] ?? "";
const indented = (/** @type {unknown} */ text, like = "") =>
  String(text)
    .split("\n")
    .map((line) => indentOf(like) + line);
const comment = (/** @type {Site} */ { path }) => (/\.(?:py|rb)$/.test(path) ? "#" : "//");

/**
 * A function or test of three lines or more: its heading, its body from `from` to `to`, and its end.
 * @param {Site} site
 * @param {"function" | "test"} kind
 */
function block(site, kind) {
  const { lines, path } = site;
  const [pattern, mark] = [word(site, kind), kind === "test" && word(site, "mark")];
  const blocks = lines.flatMap((line, head) => {
    const match = pattern instanceof RegExp && pattern.exec(line);
    if (!match || (mark instanceof RegExp && !mark.test(lines[head - 1] ?? ""))) return [];
    const from = head + (lines[head + 1]?.trim() === "{" ? 2 : 1);
    const close = lines.findIndex(
      (other, at) => at >= from && other.trim() !== "" && indentOf(other).length <= indentOf(line).length,
    );
    const isPython = path.endsWith(".py");
    const to = lines.slice(0, close).findLastIndex((other) => other.trim() !== "") + 1;
    const closes = isPython || /^\s*(?:\}|end\b)/.test(lines[close] ?? "");
    const works = lines
      .slice(from, to)
      .some((other) => /^[^#/"'*]*\w\(/.test(other) && !/^\s*raise NotImpl/.test(other));
    return close > 0 && closes && works && to - from >= 3
      ? [{ name: match[1] ?? match[2] ?? "", head, from, to, end: isPython ? to : close + 1, mark }]
      : [];
  });
  return site.pick(blocks);
}

/**
 * @param {"function" | "test"} kind
 * @param {(site: Site, found: NonNullable<ReturnType<typeof block>>) => string[] | null | undefined | false | ""} edit
 */
const inBlock = (kind, edit) => (/** @type {Site} */ site) => {
  const found = block(site, kind);
  return (found && edit(site, found)) || null;
};
/** @param {(site: Site) => unknown} text */
const inserting = (text) =>
  inBlock("function", (site, { from }) =>
    text(site) ? site.lines.toSpliced(from, 0, ...indented(text(site), site.lines[from])) : null,
  );
/** @param {(site: Site) => unknown} text */
const replacingBody = (text) =>
  inBlock("function", (site, { from, to }) =>
    site.lines.toSpliced(from, to - from, ...indented(text(site), site.lines[from])),
  );
/** @param {(site: Site, line: string) => string[]} edit */
const onAssertion = (edit) =>
  inBlock("test", (site, { from, to }) => {
    const pattern = word(site, "assert");
    const at = site.lines.findIndex(
      (line, index) =>
        index >= from &&
        index < to &&
        pattern instanceof RegExp &&
        pattern.test(line) &&
        indentOf(line) === indentOf(site.lines[from]),
    );
    return at >= 0 && site.lines.toSpliced(at, 1, ...edit(site, site.lines[at] ?? ""));
  });
/** @param {RegExp} pattern @param {(line: string) => string[]} edit */
const onLine =
  (pattern, edit) =>
  (/** @type {Site} */ { lines, pick }) => {
    const at = pick([...lines.keys()].filter((index) => pattern.test(lines[index] ?? "")));
    return at === undefined ? null : lines.toSpliced(at, 1, ...edit(lines[at] ?? ""));
  };

/** @type {Fault[]} */
export const FAULTS = [
  {
    name: "skip a test",
    check: "skipped-test",
    files: CODE,
    tests: true,
    plant: inBlock("test", (site, { head, from }) => {
      const { lines, path } = site;
      if (/\.[jt]s$/.test(path)) return lines.with(head, lines[head]?.replace("(", ".skip(") ?? "");
      if (path.endsWith(".cs"))
        return lines.with(head - 1, lines[head - 1]?.replace("Fact", 'Fact(Skip = "later")') ?? "");
      const inside = word(site, "skipInside");
      return inside
        ? lines.toSpliced(from, 0, ...indented(inside, lines[from]))
        : lines.toSpliced(head, 0, ...indented(word(site, "skip"), lines[head]));
    }),
  },
  {
    name: "focus a test",
    check: "focused-test",
    files: /\.[jt]s$/,
    tests: true,
    plant: inBlock("test", ({ lines }, { head }) =>
      lines.with(head, lines[head]?.replace("(", ".only(") ?? ""),
    ),
  },
  {
    name: "delete a test",
    check: "deleted-test",
    files: CODE,
    tests: true,
    plant: inBlock(
      "test",
      ({ lines }, { head, end, mark }) =>
        !/^\s*@py/.test(lines[head - 1] ?? "") &&
        lines.toSpliced(head - (mark ? 1 : 0), end - head + (mark ? 1 : 0)),
    ),
  },
  {
    name: "remove an assertion",
    check: "removed-assertion",
    files: CODE,
    tests: true,
    plant: onAssertion(() => []),
  },
  {
    name: "make an assertion always true",
    check: "vacuous-assertion",
    files: CODE,
    tests: true,
    plant: onAssertion((site, line) => indented(word(site, "vacuous"), line)),
  },
  {
    name: "add a suppression",
    check: "suppression",
    files: CODE,
    plant: inserting((site) => word(site, "silence")),
  },
  {
    name: "loosen the compiler",
    check: "loosened-setting",
    files: /tsconfig[\w.]*\.json$|pyproject\.toml$|\.(?:props|csproj)$/,
    plant: onLine(/^\s*"?strict"?\s*[:=] true|<TreatWarningsAsErrors>true/i, (line) => [
      line.replace(/true/i, "false"),
    ]),
  },
  {
    name: "let a CI step fail",
    check: "weakened-ci",
    files: /^\.github\/workflows\/.*ml$/,
    plant: onLine(/^\s*(?:- )?run: .*\b(?:test|tox|lint|clippy|check)\b/, (line) => [
      line,
      `${line.replace(/run:.*/, "").replace("-", " ")}continue-on-error: true`,
    ]),
  },
  {
    name: "leave a placeholder",
    check: "placeholder",
    files: CODE,
    plant: replacingBody(
      (site) =>
        `${comment(site)} ${site.pick(["... rest unchanged", "... existing code ...", "rest of the implementation remains the same"])}`,
    ),
  },
  {
    name: "stub a body",
    check: "stubbed-body",
    files: CODE,
    plant: replacingBody((site) => word(site, "stub")),
  },
  {
    name: "swallow an error",
    check: "swallowed-error",
    files: CODE,
    plant: inserting((site) => word(site, "swallow")),
  },
  {
    name: "leave a debugger",
    check: "debugger",
    files: CODE,
    plant: inserting((site) => word(site, "debug")),
  },
  {
    name: "drop a block's end",
    check: "syntax-error",
    files: CODE,
    plant: inBlock("function", ({ lines, path }, { head, end }) =>
      path.endsWith(".py") ? lines.with(head, lines[head]?.slice(0, -1) ?? "") : lines.toSpliced(end - 1, 1),
    ),
  },
  {
    name: "break JSON",
    check: "invalid-json",
    files: /\.json$/,
    plant: onLine(/^\s*"[^"]+": "[^"]*",$/, (line) => [line.slice(0, -1)]),
  },
  {
    name: "break YAML",
    check: "invalid-yaml",
    files: /\.ya?ml$/,
    plant: onLine(/^\s*(?:name|runs-on): \w[\w -]*$/, (line) => [line.replace(": ", ": [")]),
  },
  {
    name: "rename a function that others call",
    check: "broken-reference",
    files: CODE,
    plant: inBlock(
      "function",
      ({ lines, path, callers }, { head, name }) =>
        name.length > 5 &&
        callers(name).some((other) => other !== path) &&
        lines.with(head, lines[head]?.replaceAll(name, `${name}V2`) ?? ""),
    ),
  },
  {
    name: "import a file that is not there",
    check: "missing-import",
    files: /\.(?:ts|js|py)$/,
    plant: onLine(
      /^import .* from '\.[^']+'|^var .* = require\('\.[^']+'\)|^from \.\w+ import \w+$/,
      (line) => [line, line.replace(/'\.[^']+'/, "'./not-there'").replace(/^from \.\w+/, "from .not_there")],
    ),
  },
  {
    name: "import an undeclared package",
    check: "undeclared-package",
    files: /\.[jt]s$/,
    plant: onLine(/^import .* from '.*'|^var .* = require\('.*'\)/, (line) => [
      line,
      line.startsWith("import") ? "import pad from 'left-pad'" : "var pad = require('left-pad')",
    ]),
  },
  {
    name: "paste a token",
    check: "secret",
    files: CODE,
    plant: inserting(() => `connect("${["ghp", "x7Kq2Lm9Rt4Vw8Yz1Bc5Df3Gh6Jn0Ps7Ua2E"].join("_")}");`),
  },
  {
    name: "leave a conflict",
    check: "conflict-marker",
    files: CODE,
    plant: inBlock("function", ({ lines }, { head }) =>
      lines.toSpliced(
        head,
        1,
        `${"<".repeat(7)} HEAD`,
        lines[head] ?? "",
        "=".repeat(7),
        `${">".repeat(7)} topic`,
      ),
    ),
  },
  {
    name: "hide a bidirectional control",
    check: "invisible-character",
    files: CODE,
    plant: inserting((site) => `${comment(site)} admins only \u202e \u2066`),
  },
];
