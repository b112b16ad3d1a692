/** How a language's tests are written. Patterns match code whose comments and strings are blank. */
export interface TestRules {
  /** Languages that can test each other's code have the same one. */
  platform: string;
  /** The conventions of a framework that patterns cannot describe, and that the checks implement. */
  style?: "jest" | "ginkgo" | "rspec" | "macros";
  /** What ends a block, when it is not a brace. */
  blocks?: "indentation" | "end";
  /** The paths that a runner collects. */
  files?: RegExp;
  /** Any source file may hold tests. */
  inSourceFiles?: true;
  /** The callee of `it("name", …)`. The groups are a letter that focuses or skips, and the word. */
  calls?: RegExp;
  /** The start of a function or a type. The groups are the name of the one and of the other. */
  declarations?: RegExp;
  /** An annotation that makes a function a test. */
  annotation?: RegExp;
  /** How a line of annotations starts, when not with `@` or `#[`. */
  annotationStart?: RegExp;
  /** Given a test file's code, tells which functions are tests without an annotation. */
  isTestIn?(code: string): (declaration: { name: string; modifiers: string; comment: string }) => boolean;
  /** Whether the runner looks inside a class. `rest` is what follows its name. The default is yes. */
  isSuite?(name: string, rest: string): boolean;
  markers: MarkerRule[];
  /** A changed line that may hold a marker, where the usual words would match most files. */
  markerLine?: RegExp;
  /** A comment before all code that turns off a file of tests. */
  skipsFile?: RegExp;
  /** What `expect(a)` is, when it does not start a matcher. */
  expect?: "assertion" | "unwrap";
  /** The function that asserts nothing until a matcher is called on its result. */
  needsMatcher?: string;
  /** What an assertion may take before its operands. */
  firstArgument?: "test" | "message";
  /** `assert(a, b)` tests a tuple, which is always true. */
  assertIsStatement?: true;
}

/** What a marker does to its test. */
export type TestEffect = "focus" | "skip" | "conditional" | "expected-failure" | "return";

/** Code that changes whether a test runs. */
export interface MarkerRule {
  /** A bracket straight after the match belongs to the marker. */
  pattern: RegExp;
  /** `if` and `unless` skip according to the first argument, and `optional` does so when there is one. */
  effect: TestEffect | "if" | "unless" | "optional";
  /** An annotation stands before a test's body. A statement is conditional unless it is directly inside one. */
  place: "annotation" | "statement" | "anywhere";
}

const markerAt =
  (place: MarkerRule["place"]) =>
  (pattern: RegExp, effect: MarkerRule["effect"]): MarkerRule => ({ pattern, effect, place });

export const annotation = markerAt("annotation");
export const statement = markerAt("statement");
export const anywhere = markerAt("anywhere");

/** The usual `isTestIn`: a public function whose name starts with `test`. */
export function namedAsTest({ name, modifiers }: { name: string; modifiers: string }): boolean {
  return name.startsWith("test") && !/\b(?:private|protected|fixture)\b/.test(modifiers);
}
