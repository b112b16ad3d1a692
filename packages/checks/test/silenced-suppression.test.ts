import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

/** A file's ending, a line that silences a tool, and the severity that it earns. */
const DIRECTIVES = [
  ["ts", "// eslint-disable-next-line no-console -- the CLI prints", "low"],
  ["ts", "f(); // eslint-disable-line", "medium"],
  ["js", "/* eslint-disable no-console */", "medium"],
  ["js", '/* eslint no-console: "off" */', "medium"],
  ["tsx", "const a = <b>{/* @ts-ignore */}</b>;", "medium"],
  ["ts", "// @ts-expect-error the types are wrong", "low"],
  ["ts", "// @ts-nocheck until it is ported", "medium"],
  ["ts", "// biome-ignore lint/style/useConst: set later", "low"],
  ["ts", "// deno-lint-ignore no-explicit-any", "low"],
  ["ts", "// tslint:disable-next-line:no-any", "low"],
  ["js", "/* istanbul ignore next */", "medium"],
  ["vue", "<!-- eslint-disable-next-line vue/no-v-html -->", "low"],
  ["py", "import a  # noqa: F401", "low"],
  ["py", "import a  # kept for users  # noqa", "medium"],
  ["py", "a = b  # type: ignore[misc]  # noqa", "medium"],
  ["py", "a = b  # pyright: ignore[reportAny]", "low"],
  ["py", "# pylint: disable=unused-import", "medium"],
  ["py", "run(a)  # nosec B603", "low"],
  ["py", "a = b  # pragma: no cover", "medium"],
  ["go", "var a = f() //nolint:errcheck // cannot fail", "low"],
  ["go", "// #nosec G101", "low"],
  ["go", "//lint:file-ignore SA1019 old API", "medium"],
  ["rs", "#[allow(dead_code)] fn a() {}", "low"],
  ["rs", "#![allow(clippy::all)]", "medium"],
  ["rs", "#[cfg_attr(test, allow(unused))] fn a() {}", "low"],
  ["java", '@SuppressWarnings({"unchecked", "rawtypes"}) class A {}', "low"],
  ["java", "class A {} // NOSONAR", "medium"],
  ["kt", '@file:Suppress("UNUSED")', "medium"],
  ["c", '#pragma GCC diagnostic ignored "-Wunused"', "low"],
  ["cpp", "#pragma warning(disable : 4996)", "low"],
  ["cpp", "int a; // NOLINT", "medium"],
  ["cs", "#pragma warning disable CS0618", "low"],
  ["cs", "#nullable disable", "medium"],
  ["cs", '[SuppressMessage("Design", "CA1000")] class A {}', "low"],
  ["cs", "[ExcludeFromCodeCoverage] class A {}", "medium"],
  ["rb", "a = 1 # rubocop:disable Style/Foo", "low"],
  ["rb", "# :nocov:\na = 1\n# :nocov:", "medium"],
  ["php", "<?php /** @psalm-suppress MixedArgument */", "low"],
  ["php", "<?php // @phpstan-ignore-next-line", "medium"],
  ["php", "<?php // @codeCoverageIgnoreStart", "medium"],
  ["sh", "# shellcheck disable=SC2086", "low"],
  ["swift", "// swiftlint:disable:next force_cast", "low"],
];
const MENTIONS = [
  ["ts", "// We avoid eslint-disable and @ts-ignore here"],
  ["ts", "// eslint-disable comments are banned here"],
  ["ts", 'const a = "// @ts-ignore";'],
  ["ts", "/**\n * Use it so:\n * // @ts-ignore\n */"],
  ["ts", "// f(); // eslint-disable-line"],
  ["js", "/* eslint-enable */ /* c8 ignore stop */"],
  ["py", '"""\na  # noqa\n"""'],
  ["py", "# Add `# noqa` to silence it, or a # type: ignore comment"],
  ["go", "// nolint is not needed here"],
  ["rs", '/// #[allow(unused)]\nconst A: &str = "#[allow(unused)]";'],
  ["java", '// @SuppressWarnings("all")'],
  ["cs", "#pragma warning restore CS0618"],
  ["md", "// eslint-disable"],
];
const filesOf = (rows: string[][]) =>
  Object.fromEntries(rows.map(([ending, text], index) => [`${100 + index}.${ending}`, `${text}\n`]));

test.each([true, false])("reports directives and passes mentions (whole files: %s)", async (whole) => {
  const files = filesOf([...DIRECTIVES, ...MENTIONS]);
  const findings = await run("suppression", {}, { ...files, "vendor/a.py": "a  # noqa\n" }, { whole });
  expect(findings.map(({ file, line, severity }) => `${file}:${line} ${severity}`)).toEqual(
    DIRECTIVES.map(([ending, , severity], index) => `${100 + index}.${ending}:1 ${severity}`),
  );
});

test("knows one that was edited, moved, narrowed or ported from one that was widened", async () => {
  const findings = await run(
    "suppression",
    {
      "edited.py": "a = 1  # noqa: E501\n",
      "from.go": "package a\n\nvar a = f() //nolint:errcheck\n",
      "narrowed.py": "a = 1  # type: ignore\n",
      "ported.ts": "// eslint-disable-next-line no-var\nvar a;\n// @ts-ignore\nb();\n",
      "wide.py": "a = 1  # noqa: E701\n",
      "wide.rs": "#[allow(\n    unused,\n)]\nfn a() {}\n",
      "wider.py": "a = 1  # noqa: E702\n",
    },
    {
      "edited.py": "b = 2  # noqa: E501\n",
      "from.go": "package a\n",
      "to.go": "package b\n\nfunc b() {\n\tf() //nolint:errcheck\n}\n",
      "narrowed.py": "a = 1  # type: ignore[misc]\n",
      "ported.ts": "// biome-ignore lint/style/noVar: old\nvar a;\n// @ts-expect-error\nb();\n",
      "wide.py": "a = 1  # noqa: E701, F401\n",
      "wide.rs": "#[allow(\n    unused,\n    dead_code,\n)]\nfn a() {}\n",
      "wider.py": "a = 1  # noqa\n",
    },
  );
  expect(findings.map(({ file, title }) => `${file} ${title}`)).toEqual([
    "wide.py Wider suppression of flake8 or Ruff: F401",
    "wide.rs Wider suppression of the Rust lint: dead_code",
    "wider.py New suppression of flake8 or Ruff: every rule",
  ]);
});

test("lists twenty a file and counts the rest", async () => {
  const limits: string[] = [];
  const findings = await run("suppression", {}, { "a.py": "a = 1  # noqa\n".repeat(25) }, { limits });
  expect([findings.length, limits]).toEqual([20, ["a.py: 5 more suppressions not listed"]]);
});

test.each([false, true])("review-rules reports each file once (excluded: %s)", async (excluded) => {
  const findings = await run(
    "review-rules",
    { "AGENTS.md": "a\nb\nc\n", "CLAUDE.md": "one\n", "web/.cursorrules": "x\ny\nz\n" },
    {
      ".ai-review/dismissals.json": "[]\n",
      ".ai-review/.env.example": "AI_REVIEW_MODEL=\n",
      ".claude/settings.json": "{}\n",
      "AGENTS.md": "a\nB\nC\n",
      "CLAUDE.md": null,
      "docs/agents.md": "About agents\n",
      "web/.cursorrules": "x\nz\n",
    },
    { excluded },
  );
  expect(places(findings)).toEqual([
    ...[
      ".ai-review/dismissals.json:1",
      ".claude/settings.json:1",
      "AGENTS.md:2",
      "CLAUDE.md",
      "web/.cursorrules:-2",
    ],
  ]);
});

test("of a moved suppression and a new one like it, the new one is reported", async () => {
  const line = (name: string) => `${name}()  # type: ignore[arg-type]\n`;
  const before = { "a.py": "start()\n", "b.py": `stay()\n${line("moved")}` };
  const after = { "a.py": `start()\n${line("fresh")}${line("moved")}`, "b.py": "stay()\n" };
  expect(places(await run("suppression", before, after))).toEqual(["a.py:2"]);
});

test("of a narrowed suppression and a new one, the new one is reported", async () => {
  const before = { "a.py": "stay()\nold()  # type: ignore\n" };
  const after = { "a.py": "fresh()  # type: ignore[index]\nstay()\nold()  # type: ignore[misc]\n" };
  expect(places(await run("suppression", before, after))).toEqual(["a.py:1"]);
});
