import { expect, test } from "vitest";
import { anchorQuote } from "../src/anchor/anchor.js";
import { fingerprintAt, withDistinctFingerprints } from "../src/anchor/fingerprint.js";
import { rangeOf } from "../src/anchor/source.js";
import { source } from "./sources.js";

function where(quote, sources, line = null, side = "new") {
  const anchor = anchorQuote(quote, sources, { side, line });
  return (
    anchor && `${anchor.source.side} ${anchor.first + 1}-${anchor.last + 1}${anchor.quote ? "" : " loose"}`
  );
}

const twice = source(
  `function a() {\n*  return x / y;\n}\n${"\n".repeat(8)}function b() {\n*  return x / y;\n}\n`,
);

test("the line number chooses between identical statements", () => {
  expect(where("return x / y;", [twice], 12)).toBe("new 13-13");
  expect(where("return x / y;", [twice], 3)).toBe("new 2-2");
});

test("the quote beats a wrong line number", () => {
  expect(where("function b() {", [twice], 1)).toBe("new 12-12");
});

test("with no line number, a changed line beats an unchanged twin", () => {
  expect(where("go();", [source("go();\nstop();\n*go();\n")])).toBe("new 3-3");
});

test("a removed guard is found on the old side, whichever side the model names", () => {
  const sides = [source("run(user);\n"), source("*if (!user) throw e;\nrun(user);\n", "old")];
  expect(where("if (!user) throw e;", sides, 1)).toBe("old 1-1");
  expect(where("run(user);", sides, 2, "old")).toBe("new 1-1");
});

const code = source(
  "const a = 1;\n*if (ready) {\r\n*  launch(a,\r\n*    'now');\r\n*}\r\nconst b = a\u202e;\n",
);
test.each([
  ["re-wrapped", "if (ready) { launch(a, 'now'); }", "new 2-5"],
  ["with the diff's gutter", "2 +if (ready) {\n3 +  launch(a,", "new 2-3"],
  ["with signs and the other side's lines", "-if (old) {\n+if (ready) {", "new 2-2"],
  ["part of a line", "launch(a", "new 3-3"],
  ["with an invisible character spelled out", "const b = a<U+202E>;", "new 6-6"],
  ["with lines left out", "if (ready) {\n...\n'now');", "new 2-4 loose"],
  ["with other punctuation", "launch( a )", "new 3-3 loose"],
  ["that is not there", "explode(everything);", null],
  ["of white space", " \n", null],
])("a quote %s", (_, quote, expected) => {
  expect(where(quote, [code])).toBe(expected);
});

test("a fingerprint survives moves and re-indenting, and tells occurrences apart", () => {
  const print = (text, line, kind = "security") => fingerprintAt(rangeOf(source(text), line), kind);
  const first = print("a();\nb();\nb();\n", 2);
  expect(print("x();\r\ny();\r\n\tb( );\r\n", 3)).toBe(first);
  expect(print("a();\nb();\nb();\n", 3)).not.toBe(first);
  expect(print("a();\nb();\n", 2, "style")).not.toBe(first);
  // Stored dismissals depend on this exact value.
  expect(first).toMatchInlineSnapshot(`"f5562c977c65f10a"`);
});

test("different issues on the same code get different fingerprints", () => {
  const prints = withDistinctFingerprints([{ fingerprint: "f" }, { fingerprint: "f" }, { fingerprint: "f" }]);
  expect(prints[0].fingerprint).toBe("f");
  expect(new Set(prints.map((issue) => issue.fingerprint)).size).toBe(3);
});
