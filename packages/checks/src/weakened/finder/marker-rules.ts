import type { Dialect } from "./dialects.js";
import type { Effect } from "./model.js";

export interface MarkerRule {
  /** A bracket straight after the match belongs to the marker. */
  pattern: RegExp;
  /** `if` and `unless` skip according to the first argument, and `optional` does so when there is one. */
  effect: Effect | "if" | "unless" | "optional";
  /** An annotation stands before a test's body. A statement is conditional unless it is directly inside one. */
  place: "annotation" | "statement" | "anywhere";
}

const at = (place: MarkerRule["place"]) => (pattern: RegExp, effect: MarkerRule["effect"]) => ({
  pattern,
  effect,
  place,
});
const [annotation, statement, anywhere] = [at("annotation"), at("statement"), at("anywhere")];

export const MARKER_RULES: Record<Dialect, MarkerRule[]> = {
  js: [
    statement(/(?<![\w$.])(?:this|t|ctx|context|test|testInfo)\.(?:skip|fixme|todo)(?=\()/g, "optional"),
    statement(/(?<![\w$.])(?:pending|skip)(?=\((?:["'`] *["'`])?\))/g, "skip"),
    statement(/(?<![\w$.])test\.fail(?=\(\))/g, "expected-failure"),
  ],
  python: [
    annotation(/@(?:(?:pytest\.)?mark\.|unittest\.)?skip\b/g, "skip"),
    annotation(/@(?:(?:pytest\.)?mark\.|unittest\.)?skip[iI]f\b/g, "if"),
    annotation(/@(?:unittest\.)?skipUnless\b/g, "unless"),
    annotation(/@(?:(?:pytest\.)?mark\.xfail|(?:unittest\.)?expectedFailure)\b/g, "expected-failure"),
    annotation(/@pytest\.mark\.(?:only|focus)\b/g, "focus"),
    anywhere(/\bpytestmark *=[\s[(]{0,80}(?:[\w.]+,\s{0,80}){0,5}pytest\.mark\.skip\b/g, "skip"),
    anywhere(/\bpytestmark *=[\s[(]{0,80}(?:[\w.]+,\s{0,80}){0,5}pytest\.mark\.skipif\b/g, "if"),
    anywhere(/\bpytestmark *=[\s[(]{0,80}pytest\.mark\.xfail\b/g, "expected-failure"),
    anywhere(/\bmarks ?= ?pytest\.mark\.skip\b/g, "conditional"),
    statement(/\b__test__ *= *False\b/g, "skip"),
    statement(/\b(?:pytest\.skip|self\.skipTest|raise (?:unittest\.)?SkipTest)\b/g, "skip"),
    statement(/\bpytest\.xfail\b/g, "expected-failure"),
  ],
  go: [statement(/(?<![\w.])(?:(?:t|tb|tt|f|ginkgo|\w+\.T\(\))\.)?Skip(?:f|Now)?(?=\()/g, "skip")],
  rust: [
    annotation(
      /#(?=\[(?:ignore\b|cfg\((?:any\(\)|false|FALSE)\)|cfg_attr\((?:all\(\)|test), ?ignore))/g,
      "skip",
    ),
    annotation(/#(?=\[cfg_attr\((?!all\(\)|test,)[^\]]{0,300}\bignore\b)/g, "conditional"),
    annotation(/#(?=\[should_panic\])/g, "expected-failure"),
  ],
  jvm: [
    annotation(/@(?:\w+\.)*(?:Disabled|Ignored?)\b/g, "skip"),
    annotation(/@(?:\w+\.)*(?:(?:Disabled|Enabled)(?:On|If|For|In)\w*|IgnoreIf)\b/g, "conditional"),
    annotation(/\benabled ?= ?false\b(?<=@Test ?\([^)]{0,300})/g, "skip"),
    statement(/\b(?:(?:\w+\.)*Assum\w+\.)?assumeTrue(?=\()/g, "unless"),
    statement(/\b(?:(?:\w+\.)*Assum\w+\.)?assumeFalse(?=\()/g, "if"),
    statement(
      /\b(?:throw new (?:Skip|TestAborted|AssumptionViolated)Exception|Assumptions\.abort)(?=\()/g,
      "skip",
    ),
  ],
  c: [statement(/\b(?:GTEST_SKIP|SKIP|TEST_IGNORE(?:_MESSAGE)?|QSKIP)(?= ?\()/g, "skip")],
  csharp: [
    annotation(/\bSkip ?= ?(?:[@$]?"[^"\n]*"|(?!null)[\w.]+)(?![^\]\n]*Skip(?:When|Unless))/g, "skip"),
    annotation(/\b(?:Ignore|Explicit|Skip)(?:Attribute)?(?= ?[\](,])(?<=[[,] ?\w+)/g, "skip"),
    annotation(/\bIgnore(?:Reason)? ?= ?"[^"\n]*"/g, "conditional"),
    statement(/\bAssert\.(?:Ignore|Inconclusive|Skip)(?=\()/g, "skip"),
    statement(/\b(?:Skip\.If|Assert\.SkipWhen)(?=\()/g, "if"),
    statement(/\b(?:Skip\.IfNot|Assert\.SkipUnless)(?=\()/g, "unless"),
  ],
  ruby: [
    statement(/(?<![\w.:@$])(?:skip|pending|omit)\b(?= *(?:$|["'(;}]|if\b|unless\b))/gm, "skip"),
    anywhere(/\bfocus(?<=^ *focus)(?= *\n\s{0,200}(?:def test_|it\b|test\b))/gm, "focus"),
  ],
  php: [
    statement(/(?:\$this->|self::|static::)markTest(?:Skipped|Incomplete)(?= ?\()/g, "skip"),
    annotation(/#(?=\[Requires\w+)/g, "conditional"),
    anywhere(/->only(?=\(\))/g, "focus"),
    anywhere(/->(?:skip|todo)(?=\()/g, "optional"),
    anywhere(/->(?:skip|only)On\w+(?=\()/g, "conditional"),
  ],
  swift: [
    statement(/\bthrow XCTSkip(?=\()/g, "skip"),
    statement(/\btry XCTSkipIf(?=\()/g, "if"),
    statement(/\btry XCTSkipUnless(?=\()/g, "unless"),
    annotation(/\.disabled(?=\((?!if))/g, "skip"),
  ],
};
