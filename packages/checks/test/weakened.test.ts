import { describe, expect, it } from "vitest";
import { places, run } from "./run-check.js";
import { type Edit, edited, fill, SAMPLES, type Sample } from "./weakened-samples.js";

const ALL = Object.keys(SAMPLES) as Sample[];
const IDS = ["focused-test", "skipped-test", "deleted-test", "removed-assertion", "vacuous-assertion"];

/** The edits that did not get exactly this outcome. */
async function others(id: string, outcome: string, edits: Edit[], whole = true) {
  const { before, after } = edited(edits);
  const findings = await run(id, before, after, { whole });
  const fallback = /focused|skipped/.test(id) ? "high" : "medium";
  return edits.flatMap(([sample, , to], index) => {
    const own = findings.filter(({ file }) => file === `${index}/${sample}`);
    const got = own.map(({ severity }) => severity ?? fallback).join();
    return got === outcome ? [] : `${sample} ${to}: ${got}`;
  });
}

/** The edits that their fix does not undo. */
async function unfixed(id: string, edits: Edit[]) {
  const { before, after } = edited(edits);
  const bare = (text = "") => text.replace(/\s+/g, "");
  return (await run(id, before, after)).flatMap(({ file, line = 0, endLine = line, replacement }) => {
    const lines = after[file]?.split("\n") ?? [];
    lines.splice(line - 1, endLine - line + 1, replacement ?? "no fix");
    return bare(lines.join("")) === bare(before[file]) ? [] : `${file}: ${replacement}`;
  });
}

describe("focused-test", () => {
  const hits: Edit[] = [
    ["a.test.ts", "it(", "it.only("],
    ["a.test.ts", "it(", "fit("],
    ["a.test.ts", "describe(", "fdescribe("],
    ["a.test.ts", "describe(", "describe.only("],
    ["a.test.ts", ", function", ", { only: true }, function"],
    ["a_spec.rb", 'it "', 'fit "'],
    ["a_spec.rb", '" do', '", :focus do'],
    ["a_spec.rb", "Cart do", "Cart, focus: true do"],
    ["b_test.go", "It(", "FIt("],
    ["BTest.php", /\}\);$/, "})->only();"],
  ];
  it("reports each spelling, from a patch too, with a fix", async () => {
    expect(await others("focused-test", "high", hits)).toEqual([]);
    expect(await others("focused-test", "high", hits.slice(0, 9), false)).toEqual([]);
    expect(await unfixed("focused-test", hits)).toEqual([]);
  });
  it("passes the same words in other roles", async () => {
    const misses: Edit[] = [
      ["a.test.ts", "BODY", 'model.fit("x", () => 1); fit(data, 2); query.only("id", () => 1);'],
      ["a.test.ts", "BODY", "find({ only: true }); // it.only('a', () => {})"],
      ["a.test.ts", "BODY", "lint(`it.only('a', () => {})`);"],
      ["test_a.py", "BODY", 'User.objects.only("id")'],
      ["a_spec.rb", "BODY", "field(:name, focus: true)"],
      ["BTest.php", "BODY", "$request->only();"],
    ];
    expect(await others("focused-test", "", misses)).toEqual([]);
  });
});

describe("skipped-test", () => {
  const hits: Edit[] = [
    ["a.test.ts", "it(", "it.skip("],
    ["a.test.ts", "it(", "xit("],
    ["a.test.ts", "it(", "it.skipIf(true)("],
    ["a.test.ts", "describe(", "describe.skip("],
    ["a.test.ts", ", function", ", { skip: true }, function"],
    ["a.test.ts", "BODY", "this.skip();"],
    ["test_a.py", "HEAD", '@pytest.mark.skip(reason="later")'],
    ["test_a.py", "HEAD", '@pytest.mark.skipif(\n        True, reason="later"\n    )'],
    ["test_a.py", "class", '@unittest.skip("later")\nclass'],
    ["test_a.py", "class", "pytestmark = pytest.mark.skip\nclass"],
    ["test_a.py", "BODY", 'self.skipTest("later")'],
    ["a_test.go", "BODY", 't.Skip("later")'],
    ["b_test.go", "It(", "XIt("],
    ["src/a.rs", "HEAD", '\n    #[ignore = "later"]'],
    ["ATest.java", "HEAD", '@Disabled("later")'],
    ["ATest.java", " HEAD", "(enabled = false)"],
    ["ATest.java", "class", "@Ignore\nclass"],
    ["ATest.java", "BODY", "Assume.assumeTrue(false);"],
    ["ATest.kt", "HEAD", "@Ignore"],
    ["a_test.cc", "Adds", "DISABLED_Adds"],
    ["a_test.cc", "BODY", 'GTEST_SKIP() << "later";'],
    ["ATests.cs", "[Fact]", '[Fact(Skip = "later")]'],
    ["ATests.cs", "[Fact]", '[Fact, Ignore("later")]'],
    ["ATests.cs", "HEAD", "\n  [Ignore]"],
    ["a_spec.rb", 'it "', 'xit "'],
    ["a_spec.rb", 'it "', 'skip "'],
    ["a_spec.rb", '" do', '", skip: "not now" do'],
    ["a_spec.rb", "BODY", 'skip "later"'],
    ["a_spec.rb", "BODY", "pending"],
    ["ATest.php", "BODY", "$this->markTestSkipped('later');"],
    ["BTest.php", /\}\);$/, "})->skip('later');"],
  ];
  it("blocks each spelling, from a patch too, with a fix", async () => {
    expect(await others("skipped-test", "high", hits)).toEqual([]);
    expect(await others("skipped-test", "high", hits.slice(0, 14), false)).toEqual([]);
    expect(await unfixed("skipped-test", hits)).toEqual([]);
  });
  it("blocks when the body changed too, or a hook skips", async () => {
    const edits: Edit[] = [
      ["a.test.ts", /it\((.*)BODY/s, "it.skip($1setUp(4);"],
      ["a.test.ts", /it\(.*\}\);\n/s, 'it.todo("adds prices");\n'],
      ["a.test.ts", "HEAD", "before(function () {\n    this.skip();\n  });"],
    ];
    expect(await others("skipped-test", "high", edits)).toEqual([]);
  });
  it("only informs of conditions, expected failures, returns and new tests", async () => {
    const low: Edit[] = [
      ["a.test.ts", "BODY", "if (isWindows) this.skip();"],
      ["a.test.ts", "BODY", "if (isWindows)\n      this.skip();"],
      ["a.test.ts", "it(", "(isLinux ? it : it.skip)("],
      ["a.test.ts", "HEAD", 'it.skip("rounds", () => { check(round(0.5)); });'],
      ["test_a.py", "HEAD", '@pytest.mark.skipif(WIN, reason="paths")'],
      ["test_a.py", "BODY", 'if WIN:\n            pytest.skip("paths")'],
      ["a_test.go", "BODY", "if testing.Short() {\n\t\tt.Skip()\n\t}"],
      ["a_test.cc", "BODY", "#ifdef _WIN32\n  GTEST_SKIP();\n#endif"],
      ["a_spec.rb", "BODY", 'skip "paths" if windows?'],
    ];
    const medium: Edit[] = [
      ["test_a.py", "HEAD", "@pytest.mark.xfail"],
      ["test_a.py", "BODY", "return"],
      ["ATest.java", "BODY", "if (true) return;"],
      ["a.test.ts", "BODY", "return;"],
    ];
    expect(await others("skipped-test", "low", low)).toEqual([]);
    expect(await others("skipped-test", "medium", medium)).toEqual([]);
  });
  it("passes new platform tests and the same words in other roles", async () => {
    const misses: Edit[] = [
      ["a.test.ts", "HEAD", 'it.skipIf(isWindows)("links", () => { link(); });'],
      ["a.test.ts", "BODY", "query.skip(2); find({ skip: true }); list.forEach(() => { return; });"],
      ["ATests.cs", "BODY", "var page = new Page { Skip = 5 }.Items.Skip(2);"],
      ["a_test.go", "BODY", "reader.Skip(2)"],
      ["a_spec.rb", "BODY", "skip = 2"],
      ["BTest.php", "BODY", "$query->skip(2);"],
    ];
    expect(await others("skipped-test", "", misses)).toEqual([]);
  });
});

describe("deleted-test", () => {
  it("reports a deleted file once, unless it held the code under test too", async () => {
    const before = Object.fromEntries(ALL.map((path) => [path, fill(SAMPLES[path])]));
    const after = Object.fromEntries(ALL.map((path) => [path, null]));
    expect(places(await run("deleted-test", before, after))).toEqual(
      ALL.filter((path) => path !== "src/a.rs").sort(),
    );
  });
  it.each<[string, Edit[]]>([
    [
      "deleted",
      [
        ["a.test.ts", / {2}it\(.*?\n {2}\}\);/s, ""],
        ["src/a.rs", /#.*?\}/s, ""],
        ["a_spec.rb", /it .*?end/s, ""],
      ],
    ],
    [
      "commented out",
      [
        ["a_test.go", /^(?=func|\t|\})/gm, "// "],
        ["a_test.cc", /HEAD(.*)/s, "#if 0$1\n#endif"],
        ["a.test.ts", /HEAD(.*)\n/s, "/*$1\n*/\n"],
      ],
    ],
    [
      "no longer found by the runner",
      [
        ["test_a.py", "test_", "_test_"],
        ["ATest.java", "@Test", ""],
        ["a_test.go", "TestA", "testA"],
        ["src/a.rs", "#[tokio::test]", ""],
      ],
    ],
  ])("says that a test is %s", async (fate, edits) => {
    const { before, after } = edited(edits);
    const titles = (await run("deleted-test", before, after)).map(({ title }) => title.split(" is ")[1]);
    expect(titles).toEqual(edits.map(() => fate));
  });
  it("reports a file that the runner no longer collects", async () => {
    const text = fill(SAMPLES["test_a.py"]);
    const found = await run(
      "deleted-test",
      { "test_a.py": text },
      { "test_a.py": null, "test_a.py.bak": text },
    );
    expect(places(found)).toEqual(["test_a.py.bak"]);
  });
  it("passes a rename, a table, and a test whose subject went", async () => {
    const one = (n: number) => `it("doubles ${n}", () => {\n  expect(double(${n})).toBe(${n * 2});\n});\n`;
    const table =
      'it.each([[11, 22], [12, 24], [13, 26]])("%i", (a, b) => {\n  expect(double(a)).toBe(b);\n});\n';
    const before = {
      "t.test.js": one(11) + one(12) + one(13),
      "cart.py": "def total(): pass\ndef other(): pass\n",
      "test_a.py": fill(SAMPLES["test_a.py"]),
      "a_spec.rb": fill(SAMPLES["a_spec.rb"]),
    };
    const after = {
      "t.test.js": table,
      "cart.py": "def other(): pass\n",
      "test_a.py": "import cart\n",
      "a_spec.rb": before["a_spec.rb"].replace("adds prices", "sums"),
    };
    expect(await run("deleted-test", before, after)).toEqual([]);
  });
});

describe("removed-assertion", () => {
  it("reports the line that went", async () => {
    const { before, after } = edited(ALL.map((sample) => [sample, /\n.*count\(.*/i, ""]));
    const expected = Object.keys(before).map((path) => `${path}:-6`);
    expect(places(await run("removed-assertion", before, after)).sort()).toEqual(expected.sort());
  });
  it("passes the loss of a repeated or an always true assertion", async () => {
    const text = (extra: string) => `def test_a():\n    assert size() == 2\n${extra}`;
    const before = { "test_a.py": text("    assert size() == 2\n"), "test_b.py": text("    assert True\n") };
    expect(await run("removed-assertion", before, { "test_a.py": text(""), "test_b.py": text("") })).toEqual(
      [],
    );
  });
  it("passes assertions that are merged or go into a helper", async () => {
    const misses: Edit[] = [
      ["a.test.ts", /expect.*\n.*/, "expect(summary()).toEqual({ total: 3, count: 1 });"],
      ["test_a.py", /assert count.*/, "check_count([7], 1)"],
    ];
    expect(await others("removed-assertion", "", misses)).toEqual([]);
  });
});

describe("vacuous-assertion", () => {
  const bodies = (table: Partial<Record<Sample, string[]>>) =>
    ALL.flatMap((sample) => (table[sample] ?? []).map((line): Edit => [sample, "BODY", line]));
  it("reports what cannot fail", async () => {
    const hits = bodies({
      "a.test.ts": [
        "expect(true).toBe(true);",
        "expect(1).toBeTruthy();",
        "assert.ok(x || true);",
        "expect(a.b).to.equal(a.b);",
        "assert.strictEqual(1, 1);",
        "expect(a.length).toBeGreaterThanOrEqual(0);",
      ],
      "test_a.py": [
        "assert True",
        "assert x or True",
        "assert 1 == 1",
        'assert (x, "why")',
        "self.assertEqual(a, a)",
      ],
      "a_test.go": ["assert.True(t, true)", "require.Equal(t, got, got)"],
      "b_test.go": ["Expect(true).To(BeTrue())", "Expect(1).To(Equal(1))"],
      "src/a.rs": ["assert!(true);", "assert_eq!(a, a);"],
      "ATest.java": [
        "assertEquals(1, 1);",
        'assertTrue("why", true);',
        "assertThat(true).isTrue();",
        "assertThat(a).isEqualTo(a);",
      ],
      "a_test.cc": ["EXPECT_TRUE(true);", "REQUIRE(1 == 1);", "ASSERT_EQ(1, 1);"],
      "ATests.cs": ["Assert.IsTrue(true);", "Assert.That(1, Is.EqualTo(1));", "true.Should().BeTrue();"],
      "a_spec.rb": ["expect(true).to be true", "expect(1).to eq(1)", "assert true", "assert_equal 1, 1"],
      "ATest.php": ["$this->assertTrue(true);", "self::assertSame($a, $a);"],
      "BTest.php": ["expect(true)->toBeTrue();"],
    });
    expect(await others("vacuous-assertion", "medium", hits)).toEqual([]);
  });
  it("passes what can", async () => {
    const misses = bodies({
      "a.test.ts": [
        "expect(true).toBe(false);",
        "expect(a).not.toBe(a);",
        'expect("a").toBe("b");',
        "get().expect(200);",
        "expect(load(a).rows).toBe(load(a).rows);",
        "// expect(1).toBe(1)",
      ],
      "test_a.py": [
        "assert False",
        "assert (a, b) == pair",
        "assert Money(1) == Money(1)",
        "assert a == a and a != b",
      ],
      "ATest.java": ['assertTrue("why", done);', "assertEquals(new Money(1), new Money(1));"],
      "src/a.rs": ['read().expect("why");'],
    });
    misses.push(["src/a.rs", /adds(.*)BODY/s, "is_reflexive$1assert_eq!(a, a);"]);
    expect(await others("vacuous-assertion", "", misses)).toEqual([]);
  });
});

describe.each(IDS)("%s", (id) => {
  it("passes code that only moved", async () => {
    const moved =
      'it.only("a", () => {\n  expect(1).toBe(1);\n});\nit.skip("b", () => {\n  expect(b()).toBe(2);\n});\n';
    const [one, two] = [fill(SAMPLES["a.test.ts"]), 'it("c", () => {\n  expect(c()).toBe(3);\n});\n'];
    const after = {
      "a.test.js": one,
      "b.test.js": `${two}describe("d", () => {\n${moved.replace(/^/gm, "  ")}});\n`,
    };
    expect(await run(id, { "a.test.js": one + moved, "b.test.js": two }, after)).toEqual([]);
  });
  it("bears odd input", async () => {
    const after = {
      "a.test.js": `it.only(${"(".repeat(200_000)}`,
      "b.test.js": "expect(fit(\n".repeat(3000),
      "test_c.py": "def test_(\n@skip\n)]}",
    };
    expect(await run(id, { "test_c.py": "x = 1\n" }, after)).toEqual([]);
  });
});
