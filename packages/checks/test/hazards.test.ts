import { fakeToken } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { run } from "./run-check.js";
import { noise, pem } from "./samples.js";

const lines = (...texts: string[]) => `${texts.join("\n")}\n`;
const FILLER = Array.from({ length: 10 }, (_, index) => `line ${index}`);

describe("secret", () => {
  const token = fakeToken();

  test.each([{}, { whole: false }, { excluded: true }])("blocks an added token (%j)", async (options) => {
    const findings = await run("secret", { a: lines(...FILLER) }, { a: lines(...FILLER, token) }, options);
    expect(findings).toMatchObject([
      { file: "a", line: 11, endLine: 11, title: "Secret added: GitHub token" },
    ]);
    expect(findings[0]?.severity).toBeUndefined();
    expect(JSON.stringify(findings)).not.toContain(token);
  });

  test("passes one that was there before, was removed, or only moved", async () => {
    const before = {
      a: lines(token, ...FILLER),
      b: lines(`x = ${fakeToken("b")}`),
      c: lines(fakeToken("c")),
    };
    const after = { a: lines(token, ...FILLER, token), b: lines(`y = ${fakeToken("b")}`), c: lines("gone") };
    expect(await run("secret", before, { ...after, d: lines("moved", fakeToken("c")) })).toEqual([]);
  });

  test("knows a key that was indented from one that was replaced", async () => {
    const key = (seed: string, indent = "") => {
      const { begin, body, end } = pem(seed);
      return lines(...[begin, ...body, end].map((line) => indent + line));
    };
    expect(await run("secret", { a: key("a") }, { a: key("a", "  ") })).toEqual([]);
    expect(await run("secret", { a: key("a") }, { a: key("b") })).toMatchObject([{ line: 2, endLine: 8 }]);
  });

  test("ranks what it is unsure of as medium", async () => {
    const url = (host: string) => `mysql://app:${noise(16)}@${host}/db`;
    const a = lines(url("db.corp.net"), `api_key = "${noise(32)}"`, url("localhost"));
    const findings = await run("secret", {}, { a });
    expect(findings.map(({ severity }) => severity)).toEqual([undefined, "medium", "medium"]);
  });
});

describe("conflict-marker", () => {
  const [open, base, middle, close] = ["<<<<<<< HEAD", "||||||| base", "=======", ">>>>>>> topic"];
  const conflict = [open, "ours", middle, "theirs", close].join("\n");
  const places = async (...args: Parameters<typeof run> extends [string, ...infer Rest] ? Rest : never) =>
    (await run("conflict-marker", ...args)).map(({ file, line, endLine }) => `${file}:${line}-${endLine}`);

  test.each([true, false])("reports each conflict once (whole files: %s)", async (whole) => {
    const after = {
      "a.ts": lines("const a = /`/; // `", conflict, "const b = `x`;", conflict),
      "b.py": lines(open, "a", base, "b", middle, "c", close).replaceAll("\n", "\r\n"),
      "c.md": lines("```", "code", "```", conflict, "```", "code", "```"),
      "d.go": lines(open, "kept"),
      "e.rs": lines("fn f<'a>(c: &'a str) { '\"' }", close, 'let s = "";'),
    };
    expect(await places({}, after, { whole })).toEqual([
      ...["a.ts:2-6", "a.ts:8-12", "b.py:1-7", "c.md:4-8", "d.go:1-1", "e.rs:2-2"],
    ]);
  });

  test.each([true, false])("passes examples and underlines (whole files: %s)", async (whole) => {
    const after = {
      "a.md": lines("Heading", middle, "~~~text", conflict, "~~~"),
      "a.rst": lines(middle, "Heading", middle, "", "<<<<<<<"),
      "a.patch": lines(conflict),
      "a.ts": lines("const a = `\\`", conflict, "`;"),
      "a.py": lines("a = '''", conflict, "'''"),
      "a.go": lines("a := `", conflict, "`"),
      "a.rs": lines('let a = r#"', conflict, '"#;'),
      "a.cpp": lines('auto a = R"x(', conflict, ')x";'),
      "a.sh": lines("cat <<-'END'", conflict, "END"),
      "a.txt": lines("<<<<<<< SEARCH", middle, ">>>>>>> REPLACE", ">>>>>>> banner <<<<<<<"),
    };
    expect(await places({}, after, { whole })).toEqual([]);
  });

  test("passes markers that were there before or only moved", async () => {
    const before = { a: lines(conflict), b: lines(...FILLER, conflict) };
    const after = { a: lines(conflict.replace("ours", "mine")), b: lines(...FILLER), c: lines(conflict) };
    expect(await places(before, after)).toEqual([]);
  });

  test("reads lock files but no other excluded file", async () => {
    const after = { "package-lock.json": lines(conflict), "vendor/a.c": lines(conflict) };
    expect(await places({}, after, { excluded: true })).toEqual(["package-lock.json:1-5"]);
  });

  test("does not block on test data", async () => {
    const findings = await run("conflict-marker", {}, { "test/fixtures/a.c": lines(conflict) });
    expect(findings).toMatchObject([{ severity: "medium" }]);
  });
});
