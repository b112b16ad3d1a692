const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|testing|e2e|cypress|[\w.]+\.(?:Unit|Integration)?Tests?|\w+[-_]tests?)\//i;
const TEST_NAME =
  /[._-](?:test|spec|cy|e2e)s?\.\w+$|(?:^|\/)(?:test_[^/]*|tests?|conftest)\.\w+$|(?:Tests?|Spec|IT|TestCase)\.\w+$|_unittest\.\w+$/;
const SAMPLE_FOLDER =
  /(?:^|\/)(?:_*(?:fixtures?|snapshots?|testfixtures)_*|test[-_]?(?:data|cases?|resources)|golden|corpus|baselines?|samples|syntax-tests|tests?\/(?:resources|examples|data|ui|cases|inputs?))\//i;
const FOR_TESTS = /(?:test|spec|e2e|cypress|__)[^/]*\/|^fixtures?\//i;
const VENDORED = /(?:^|\/)(?:vendor|vendored|third[-_]?party|node_modules)\//i;
const AGENT_FILE =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI)(?:\.local|\.override)?\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline|roo)rules|\.mcp\.json|\.aider\.conf\.yml)$/;
const AGENT_FOLDER =
  /(?:^|\/)(?:\.(?:cursor|claude|codex|gemini|windsurf|clinerules|roo|agents)|\.github\/(?:instructions|prompts|agents))\//;

export function isTestFile(path: string): boolean {
  return isNamedAsTest(path) || TEST_FOLDER.test(path);
}

export function isNamedAsTest(path: string): boolean {
  return TEST_NAME.test(path);
}

/** Whether a folder's name suggests test data, which may be broken on purpose, or other people's code. */
export function isSample(path: string): boolean {
  return SAMPLE_FOLDER.test(path) || isVendored(path);
}

/** Whether the path also says that the samples are for tests: `test/fixtures/`, but not `src/fixtures/`. */
export function isTestData(path: string): boolean {
  return SAMPLE_FOLDER.test(path) && FOR_TESTS.test(path);
}

export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** Whether a file instructs or configures a coding agent. */
export function isAgentFile(path: string): boolean {
  return AGENT_FILE.test(path) || AGENT_FOLDER.test(path);
}

/** Whether a file holds the review's own rules. */
export function isReviewFile(path: string): boolean {
  return path.startsWith(".ai-review/") || path.includes("/.ai-review/");
}

export function baseOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
