// Breaks the verdict, the splice and the cache key on purpose, in a copy of the tree, and sees that tests fail.
// Arguments choose mutations by a part of their names.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const VERDICT = "core/src/issues/verdict.ts";
const SPLICE = "core/src/splice.ts";
const KEYS = "engine/src/cache/prompt-hashes.ts";

/**
 * `tests` is a file and a pattern of test names. A mutation is a name, a file, a text and what replaces it.
 * @type {{ name: string, tests: [string, string], mutations: [string, string, string, string][] }[]}
 */
const GROUPS = [
  {
    name: "verdict",
    tests: ["engine/test/issues.test.ts", "thresholds|two lenses"],
    mutations: [
      ["the threshold is ignored", VERDICT, "issue.severity, failOn", 'issue.severity, "high"'],
      [
        "a filter hides a blocking issue",
        "engine/src/issues/filter.ts",
        "failOn)) return null",
        "failOn)) {}",
      ],
      [
        "the mildest of merged reports counts",
        "engine/src/issues/merge.ts",
        "rank(a) - rank(b)",
        "rank(b) - rank(a)",
      ],
    ],
  },
  {
    name: "verdict",
    tests: ["core/test/verdict.test.ts", ""],
    mutations: [
      ["an unread file passes", VERDICT, 'return "incomplete"', 'return "pass"'],
      ["one excluded file skips the review", VERDICT, "coverage.every(", "coverage.some("],
      [
        "an unread file outranks a blocking issue",
        VERDICT,
        "if (issues.some(",
        'if (coverage.every((f) => f.status !== "failed") && issues.some(',
      ],
    ],
  },
  {
    name: "splice",
    tests: ["core/test/splice.test.ts", ""],
    mutations: [
      ["the end of the file is lost", SPLICE, "[...runs, oldLines.slice(copied)]", "runs"],
      ["replaced lines stay", SPLICE, "copied = edit.oldTo", "copied = edit.oldFrom"],
      [
        "a last line with no newline is lost",
        SPLICE,
        "lines.push(",
        "if (bytes[end - 1] === 10) lines.push(",
      ],
      [
        "bytes go through UTF-8",
        SPLICE,
        "bytes.subarray(at, end)",
        "Buffer.from(Buffer.from(bytes.subarray(at, end)).toString())",
      ],
      [
        "an edit is not reversed",
        SPLICE,
        "oldFrom: newFrom, oldTo: newTo, newFrom: oldFrom, newTo: oldTo",
        "oldFrom, oldTo, newFrom, newTo",
      ],
      [
        "an added line is lost",
        SPLICE,
        "slice(edit.newFrom, edit.newTo)",
        "slice(edit.newFrom + 1, edit.newTo)",
      ],
    ],
  },
  {
    name: "cache key",
    tests: ["sdk/test/review-cache.test.ts", "another (model|system prompt)|same lines|not outlive"],
    mutations: [
      ["without the model", KEYS, "job.model?.id, settings", "settings"],
      ["without the rules", KEYS, "...WITHOUT_HINTS }", "...WITHOUT_HINTS, systemPrompt: undefined }"],
      ["without the lens's prompt", KEYS, "reviewTask(lens)", 'reviewTask({ ...lens, prompt: "" })'],
      ["without the path", KEYS, "file.path, linkedTo(file).map(hashOfDiff)", "file.newMode, file.hunks"],
      ["without the mode", KEYS, "wholePart(file)", "wholePart({ ...file, newMode: file.oldMode })"],
      ["without the lines' signs", KEYS, "\\d+/g", "\\d+ ./g"],
      ["the whole change is always the same", KEYS, "hashOf(files.map(hashOfDiff), rest)", '""'],
    ],
  },
];

const wanted = process.argv.slice(2);
const copy = mkdtempSync(join(tmpdir(), "vetdiff-mutations-"));
try {
  copyTree();
  for (const { name: group, tests, mutations } of GROUPS) {
    const chosen = mutations.filter(
      ([name]) => !wanted.length || wanted.some((part) => `${group}: ${name}`.includes(part)),
    );
    if (chosen.length === 0) continue;
    const before = firstFailure(tests);
    if (before) throw new Error(`"${before}" fails with nothing broken.`);
    for (const [name, file, text, broken] of chosen) {
      const path = join(copy, "packages", file);
      const source = readFileSync(path, "utf8");
      if (source.split(text).length !== 2) throw new Error(`${file} must hold ${JSON.stringify(text)} once.`);
      writeFileSync(path, source.split(text).join(broken));
      const failure = firstFailure(tests);
      writeFileSync(path, source);
      console.log(`${group}: ${name}: ${failure ? `caught by "${failure}"` : "SURVIVED"}`);
      if (!failure) process.exitCode = 1;
    }
  }
} finally {
  rmSync(copy, { recursive: true, force: true });
}

/** The workspace's links are relative, so in the copy they lead to the copy. */
function copyTree() {
  const filter = (/** @type {string} */ path) => !/packages[\\/][^\\/]+[\\/](dist|\.turbo)$/.test(path);
  const settings = readdirSync(ROOT).filter((name) => /\.(json|ts)$/.test(name));
  for (const name of ["packages", "presets", ...settings])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true, verbatimSymlinks: true, filter });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
}

/**
 * The name of a test that fails. A file that does not even load proves nothing, and is an error.
 * @param {[string, string]} tests
 * @returns {string | undefined}
 */
function firstFailure([file, pattern]) {
  const report = join(copy, "report.json");
  rmSync(report, { force: true });
  const flags = [
    "--bail=1",
    "--testTimeout=0",
    "--reporter=json",
    `--outputFile=${report}`,
    "-t",
    pattern || ".",
  ];
  const vitest = join(ROOT, "node_modules/vitest/vitest.mjs");
  spawnSync(process.execPath, [vitest, "run", `packages/${file}`, ...flags], { cwd: copy, timeout: 600_000 });
  /** @type {{ testResults: { assertionResults: { status: string, title: string }[] }[] }} */
  const { testResults } = JSON.parse(readFileSync(report, "utf8"));
  const ran = testResults
    .flatMap((each) => each.assertionResults)
    .filter(({ status }) => /passed|failed/.test(status));
  if (ran.length === 0) throw new Error(`No test of ${file} ran.`);
  return ran.find(({ status }) => status === "failed")?.title;
}
