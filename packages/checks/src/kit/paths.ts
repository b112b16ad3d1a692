const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|testing|e2e|cypress|[\w.]+\.(?:Unit|Integration)?Tests?|\w+[-_]tests?)\//i;
const TEST_NAME =
  /[._-](?:test|spec|cy|e2e)s?\.\w+$|(?:^|\/)(?:test_[^/]*|tests?|conftest)\.\w+$|(?:Tests?|Spec|IT|TestCase)\.\w+$|_unittest\.\w+$/;
const SAMPLE_FOLDER =
  /(?:^|\/)(?:_*(?:fixtures?|snapshots?|testfixtures)_*|test[-_]?(?:data|cases?|resources)|golden|corpus|baselines?|samples|syntax-tests|tests?\/(?:resources|examples|data|ui|cases|inputs?))\//i;
const VENDORED = /(?:^|\/)(?:vendor|vendored|third[-_]?party|node_modules)\//i;

export function isTestFile(path: string): boolean {
  return TEST_NAME.test(path) || TEST_FOLDER.test(path);
}

/** Test data, which may be broken on purpose, and other people's code. */
export function isSample(path: string): boolean {
  return SAMPLE_FOLDER.test(path) || VENDORED.test(path);
}
