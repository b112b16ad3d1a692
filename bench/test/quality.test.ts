import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { completion, createRepo, modelIssue, scratchDir, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { matchIssues } from "../quality-match.mjs";
import { runQuality } from "../quality-run.mjs";

const ZERO = "An empty list has a count of zero, so this divides by zero and gives NaN.";
const GUARD = "The removed guard let only signed-in users pay.";
const comment = (note: string, from_line: number, fields = {}) => ({
  is_ai_comment: false,
  note,
  path: "pay.js",
  side: "right",
  source_model: "",
  from_line,
  to_line: from_line,
  category: "Code Defect",
  context: "Diff Level",
  ...fields,
});
const issue = (title: string, rationale: string, quote: string, fields = {}) =>
  modelIssue({ file: "pay.js", title, rationale, quote, ...fields });
const ISSUES = [
  issue("Division by zero", "With an empty list the result is NaN.", "const mean = total / count;"),
  issue("Guard removed", "Users who are not signed in can pay.", "requireUser();", { side: "old" }),
  issue("Slow network call", "It blocks the event loop.", "send(mean);"),
];

function setUp(layout = "acme/shop.git") {
  const middle = "a();\nb();\nc();\nd();\n";
  const repo = createRepo({ "pay.js": `requireUser();\n${middle}` });
  const base = repo.git("rev-parse", "HEAD");
  const head = repo.commit({ "pay.js": `${middle}const mean = total / count;\ne();\nf();\nsend(mean);\n` });
  const second = repo.commit({ "tax.js": "const rate = 19;\n" });
  repo.git("checkout", "-q", "-b", "moved-on", base);
  const source = repo.commit({ "unrelated.js": "somebodyElse();\n" });
  const clones = scratchDir();
  repo.git("clone", "-q", ...(layout.endsWith(".git") ? ["--mirror"] : []), ".", join(clones, layout));

  const pull = (path: string, source_commit: string, target_commit: string, comments: object[]) => ({
    change_line_count: 5,
    project_main_language: "JavaScript",
    source_commit,
    target_commit,
    githubPrUrl: `https://github.com/${path}`,
    comments,
  });
  const data = join(scratchDir(), "dataset");
  mkdirSync(data);
  const pulls = [
    pull("acme/absent/pull/1", source, head, [comment(ZERO, 1)]),
    pull("acme/shop/pull/2", source, "1".repeat(40), [comment(ZERO, 1)]),
    pull("acme/shop/pull/3", source, head, [
      comment(ZERO, 6, { to_line: 5 }),
      comment(GUARD, 1, { side: "left" }),
      comment("The amount is never rounded to cents.", 8),
      comment(ZERO, 5, { path: "other.js" }),
    ]),
    pull("acme/shop/pull/4", head, second, [comment("A magic number.", 1, { path: "tax.js" })]),
  ];
  writeFileSync(join(data, "positive_samples.json"), JSON.stringify(pulls));
  return { repo, base, clones, data };
}

async function run(
  { repo, clones, data }: ReturnType<typeof setUp>,
  args: readonly string[] = [],
  withModel = true,
) {
  const usage = { prompt_tokens: 1000, completion_tokens: 50 };
  const content = JSON.stringify({ summary: "Read.", issues: ISSUES });
  const server = await startModel(({ prompt }) =>
    prompt.includes("tax.js")
      ? (response) => response.writeHead(400).end("No.")
      : completion({ content }, { usage }),
  );
  const out: string[] = [];
  const notes: string[] = [];
  const code = await runQuality(["--data", data, "--clones", clones, ...args], {
    env: { ...repo.env, ...(withModel && server.env) },
    print: (text) => out.push(text),
    note: (text) => notes.push(text),
  });
  return { code, out: out.join("\n"), notes: notes.join("\n"), requests: server.requests };
}

test("it scores the pull requests that it finds, from their merge base, and leaves the clones alone", async () => {
  const world = setUp();
  const listing = () =>
    readdirSync(world.clones, { recursive: true, encoding: "utf8" }).map((path) => [
      path,
      statSync(join(world.clones, path)).mtimeMs,
    ]);
  const before = listing();
  const { code, out, requests } = await run(world);
  expect(out.split("\n").slice(0, 5)).toEqual([
    "Pull requests:      2 reviewed (1 incomplete), 2 skipped",
    "Issues:             3 reported, 5 labelled",
    "Place and meaning:  2 matched, precision 66.7%, recall 40.0%, F1 50.0%",
    "Place alone:        3 matched, precision 100.0%, recall 60.0%, F1 75.0%",
    "Tokens:             1000 in, 50 out, 525 a review",
  ]);
  expect(code).toBe(2);
  expect(requests[0]?.prompt).not.toContain("unrelated.js");
  expect(listing()).toEqual(before);
});

test.each(["shop", "acme__shop", "github.com/acme/shop"])(
  "--json and --limit, with a clone at %s",
  async (layout) => {
    const world = setUp(layout);
    const data = join(world.data, "positive_samples.json");
    const { code, out } = await run({ ...world, data }, ["--json", "--limit", "1", "--lens", "security"]);
    const { totals, reviews, skipped } = JSON.parse(out);
    expect(code).toBe(0);
    expect(totals).toMatchObject({ reviewed: 1, matched: 2, precision: 2 / 3, recall: 1 / 2, f1: 4 / 7 });
    expect(reviews[0]).toMatchObject({ base: world.base, model: "scripted", incomplete: null });
    expect(reviews[0].issues[0].sources).toEqual(["security"]);
    expect(skipped.map(({ reason }: { reason: string }) => reason)).toEqual([
      "no clone",
      "commits not in the clone",
    ]);
  },
);

test("--max-tokens bounds each review", async () => {
  const { out, requests } = await run(setUp(), ["--max-tokens", "10", "--json"]);
  expect(JSON.parse(out).totals).toMatchObject({ incomplete: 2, matched: 0 });
  expect(requests).toEqual([]);
});

test("bad input and a missing model are errors, with no score and no request", async () => {
  const world = setUp();
  const file = (content: string) => {
    const path = join(scratchDir(), "data.json");
    writeFileSync(path, content);
    return path;
  };
  for (const [args, message, withModel] of [
    [[], "AI_REVIEW_MODEL", false],
    [["--limit", "0"], "--limit takes"],
    [["--lens", "nonesuch"], "nonesuch"],
    [["--effort", "huge"], "effort"],
    [["--fast"], "Usage:"],
    [["--clones", scratchDir()], "No pull request of the data was found"],
    [["--data", scratchDir()], "There is no positive_samples.json"],
    [["--data", file("{")], "cannot be read as JSON"],
    [["--data", file("[null]")], "in entry 1"],
  ] as [string[], string, boolean?][]) {
    const result = await run(world, args, withModel);
    expect(result).toMatchObject({ code: 2, out: "", requests: [], notes: expect.stringContaining(message) });
  }
});

test("a label is matched once, and a wide issue leaves a narrow one its only label", () => {
  const at = (line_start: number, line_end: number, side: "old" | "new" = "new") => ({
    file: "a",
    side,
    line_start,
    line_end,
  });
  const places = [at(1, 20), at(1, 1), at(1, 1), at(20, 20, "old"), { ...at(1, 1), line_start: null }];
  const issues = places.map((place) => ({ ...place, title: "", rationale: ZERO, recommendation: "" }));
  const labels = [at(2, 2), at(20, 20)].map((place) => ({ ...place, note: ZERO }));
  expect(matchIssues(issues, labels).matches).toEqual([
    { issue: 0, label: 1 },
    { issue: 1, label: 0 },
  ]);
});
