import { statementEnd } from "./blocks.js";
import { type Code, lineAround, maskedOf, type OffsetRange, past } from "./code.js";

const SPELLINGS = [
  "(?:debug_|prop_|XCT|_)?[aA]ssert\\w*(?=[ (.!<:])",
  "(?:[eE]xpect(?:TypeOf|Type|Error|Exception\\w*|s)?|Eventually|Consistently|verify\\w*|Verify|check(?=!))(?= ?[(!<{]|\\.\\w+\\()",
  "(?:refute|must_|wont_|is_expected|flunk)\\w*",
  "(?:(?:BOOST|DOCTEST|CATCH|STATIC|TEST|CU)_)?(?:ASSERT|EXPECT|REQUIRE|CHECK)\\w*(?= ?\\()",
  "ck_assert\\w*",
  "require\\.[A-Z]\\w*",
  "(?:pytest\\.)(?:raises|warns|fail)",
  "fail(?=\\()",
  "(?:[sS]hould(?:_not|[A-Z]\\w*)?)(?<=\\.\\w+)",
  "t\\.(?:Errorf?|Fatalf?|Fail|FailNow|is|not|true|false|truthy|falsy|ok|notOk|like|same|regex|snapshot|throws\\w*|\\w*[eE]qual)(?=\\()",
  "(?:s|suite)\\.(?:Require|Equal\\w*|NotEqual|True|False|Nil|NotNil|NoError|Error|Len|Contains)(?=\\()",
  "(?:strictEqual|deepStrictEqual|deepEqual)(?=\\()",
];
export const ASSERTION = new RegExp(`\\b(?:${SPELLINGS.join("|")})`);

/** Each assertion, from the word that makes it one to the end of its statement or its link in a chain. */
export function findAssertions(code: Code): OffsetRange[] {
  const found: OffsetRange[] = [];
  let taken = -1;
  for (const { 0: word, index } of code.masked.matchAll(new RegExp(ASSERTION, "g"))) {
    const line = lineAround(code, index);
    const lead = maskedOf(code, { start: line.start, end: index });
    if (line.start === taken || /\b(?:def|fn|func|function|void|import|use|from)\b[^({]*$/.test(lead))
      continue;
    taken = line.start;
    const isLink = word === "expect" && lead.endsWith(".");
    if (isLink && code.rules.expect === "unwrap") taken = -1;
    else {
      const start = /^should|^must|^wont/i.test(word) ? line.start + lead.search(/\S|$/) : index;
      const isRequest = isLink && code.rules.style === "jest" && !/\w\.$/.test(lead);
      found.push({ start, end: isRequest ? past(code, index + word.length) : statementEnd(code, index) });
    }
  }
  return found;
}
