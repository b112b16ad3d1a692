import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const GITHUB = ".github/workflows/ci.yml";
const job = (steps: string, head = "") =>
  `on: push\njobs:\n  main:\n${head}    steps:\n    - uses: actions/checkout@v4\n${steps}`;
const jenkins = (steps: string) => `stage('Test') {\n  steps {\n${steps}\n  }\n}\n`;

/** A file, its text with `[[before~after]]` where it changes, and the line and title of the finding. */
const WEAKENED = [
  [GITHUB, job("[[    - run: npm test\n~]]"), "-6 CI step removed: npm test"],
  [GITHUB, job("    [[~# ]]- run: cargo clippy\n"), "-6 CI step commented out: cargo clippy"],
  [GITHUB, job("    - run: [[go test ./...~echo tests pass]]\n"), "-6 CI step removed: go test ./..."],
  [GITHUB, job("[[    - name: Run tests\n      run: ./go\n~]]"), "-7 CI step removed: ./go"],
  [GITHUB, job("[[    - uses: a/eslint-action@v1\n~]]"), "-6 CI step removed: a/eslint-action@v1"],
  [GITHUB, job("    - run: pytest\n[[~      continue-on-error: true\n]]"), "7 Step allowed to fail: pytest"],
  [GITHUB, job("    - run: tox\n", "[[~    if: ${{ false }}\n]]"), "4 Step turned off: tox"],
  [
    GITHUB,
    job("    - run: |\n[[~        set +e\n]]        make check\n"),
    "7 Step allowed to fail: make check",
  ],
  [
    GITHUB,
    job("    - run: |\n        mvn verify \\\n          -B[[~ || true]]\n"),
    "8 Step allowed to fail: mvn verify",
  ],
  [
    GITHUB,
    job("    - run: ava\n").replace("push", "[[push~workflow_dispatch]]"),
    "-1 Workflow no longer runs on a push or pull request: ava",
  ],
  [
    ".gitlab-ci.yml",
    "unit:\n  script:\n    - rspec\n[[~  allow_failure: true\n]]",
    "4 Step allowed to fail: rspec",
  ],
  [".gitlab-ci.yml", "[[~.]]unit:\n  script:\n    - phpunit\n", "1 Step turned off: phpunit"],
  [".gitlab-ci.yml", "a:\n  script: mypy\n[[~  rules:\n    - when: never\n]]", "4 Step turned off: mypy"],
  [
    "azure-pipelines.yml",
    "steps:\n- script: dotnet test\n[[~  continueOnError: true\n]]",
    "3 Step allowed to fail: dotnet test",
  ],
  [
    ".circleci/config.yml",
    "jobs:\n  a:\n    steps:\n      - run:\n          command: jest[[~ || exit 0]]\n",
    "5 Step allowed to fail: jest",
  ],
  [".travis.yml", "script:\n[[  - flake8\n~]]  - ctest\n", "-2 CI step removed: flake8"],
  [
    "Jenkinsfile",
    jenkins("[[~    catchError {\n]]      sh 'gradle test'\n[[~    }]]"),
    "3 Step allowed to fail: gradle test",
  ],
  [
    ".pre-commit-config.yaml",
    "repos:\n- hooks:\n[[  - id: ruff\n~]]  - id: black\n",
    "-3 CI step removed: ruff",
  ],
  [".husky/pre-commit", "[[~exit 0\n]]npx lint-staged\n", "1 Step turned off: npx lint-staged"],
  [
    ".travis.yml",
    "script: uv run --locked --group dev tox[[~ || :]]\n",
    "1 Step allowed to fail: uv run --locked --group dev tox",
  ],
  [
    ".travis.yml",
    "script: ./gradlew clean test[[~ || true]]\n",
    "1 Step allowed to fail: ./gradlew clean test",
  ],
  ["Makefile", "test:\n\tgotestsum[[~ || true]]\n", "2 Step allowed to fail: gotestsum"],
];
const HARMLESS = [
  [GITHUB, job("[[    - run: test -s a\n    - run: composer bin psalm update\n~]]")],
  [GITHUB, job("    - run: uv run --locked tox run[[ -e ${{ a || format('py{0}', b) }}~]]\n")],
  [GITHUB, job("    - name: [[Test~Unit tests]]\n      run: npm test\n")],
  [GITHUB, job("    - run: [[npm test~pnpm vitest]]\n")],
  [GITHUB, job("    - uses: golangci/golangci-lint-action@v[[5~6]]\n")],
  [GITHUB, job("[[    - run: pip install pytest\n    - uses: codecov/codecov-action@v4\n~]]")],
  [GITHUB, job("    - run: rm -r build[[~ || true]]\n")],
  [GITHUB, job("    - run: tox\n[[~    - run: tox -e nightly\n      continue-on-error: true\n]]")],
  [GITHUB, job("    - run: ava\n[[~      continue-on-error: ${{ matrix.next }}\n]]")],
  [GITHUB, job("    - run: |\n[[~        set +e\n]]        rspec\n[[~        code=$?\n]]")],
  ["docs/ci.yml", job("[[    - run: mocha\n~]]")],
];
const side = (rows: string[][], pick: string) =>
  Object.fromEntries(
    rows.map(([name, text = ""], index) => [
      `${100 + index}/${name}`,
      text.replace(/\[\[([^~]*)~(.*?)\]\]/gs, pick),
    ]),
  );

test("reports steps that were removed, turned off or allowed to fail", async () => {
  const findings = await run("weakened-ci", side(WEAKENED, "$1"), side(WEAKENED, "$2"));
  expect(findings.map(({ side, line, title }) => `${side === "old" ? "-" : ""}${line} ${title}`)).toEqual(
    WEAKENED.map((row) => row[2]),
  );
  expect(findings[5]?.replacement).toBe("");
});

test("passes renames, upgrades, chores and new steps", async () => {
  expect(await run("weakened-ci", side(HARMLESS, "$1"), side(HARMLESS, "$2"))).toEqual([]);
});

test("reports a workflow that is deleted or renamed away, unless its work goes on elsewhere", async () => {
  const before = { [GITHUB]: job("    - run: npm test\n    - run: npm run lint\n") };
  const after = (files: object) => run("weakened-ci", before, { [GITHUB]: null, ...files }).then(places);
  expect(await after({})).toEqual([GITHUB]);
  expect(await after({ [`${GITHUB}.off`]: before[GITHUB] })).toEqual([`${GITHUB}.off`]);
  expect(await after({ ".gitlab-ci.yml": "a:\n  script:\n    - vitest\n    - eslint .\n" })).toEqual([]);
});
