import {
  answer,
  completion,
  createRepo,
  fakeToken,
  modelIssue,
  startModel,
  toolCalls,
} from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { drilldown } from "../src/index.js";
import { reviewWith } from "./helpers.js";

const PICTURE = "iVBORw0KGgo+".repeat(50_000);
const CODE = 'rows = db.run("SELECT " + name)';

function notebook(source, { picture = PICTURE, printed = "printed text", indent = 1 } = {}) {
  const outputs = [
    { output_type: "display_data", data: { "image/png": picture }, metadata: { source: "not a cell" } },
    { output_type: "stream", name: "stdout", text: [`${printed}\n`] },
  ];
  const cells = [
    { cell_type: "markdown", metadata: {}, source: ["# Sales"] },
    { cell_type: "code", execution_count: 1, metadata: {}, outputs, source },
  ];
  return `${JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, indent)}\n`;
}

const reported = () => answer([modelIssue({ file: "a.ipynb", quote: CODE, replacement: "rows = []" })]);

test.each([
  ["as Jupyter saves it", notebook(["import db\n", CODE])],
  ["on one line", notebook(`import db\n${CODE}`, { indent: 0 })],
  ["over the limit of a diff", notebook([CODE], { picture: PICTURE.repeat(15) })],
])("of a notebook %s, the code is sent and the outputs are not", async (_, text) => {
  const repo = createRepo({ "a.txt": "a\n" }).stage({ "a.ipynb": text });
  const { result, prompt, requests } = await reviewWith(repo, reported);
  expect(requests).toHaveLength(1);
  expect(prompt).toContain(CODE);
  expect(prompt + JSON.stringify(result)).not.toMatch(/iVBORw0KGgo|printed text|not a cell/);
  const line_start = text.split("\n").findIndex((line) => line.includes("db.run")) + 1;
  expect(result.issues).toMatchObject([{ line_start, suggested_patch: null }]);
  expect(result.coverage).toMatchObject([{ status: "reviewed" }]);
});

test("an edit shows the old and new code, and the model's tools give no outputs", async () => {
  const repo = createRepo({ "a.ipynb": notebook(["rows = []"], { picture: "old" }) }).stage({
    "a.ipynb": notebook([CODE]),
  });
  const script = (_, index) => (index === 0 ? toolCalls(["read_file", { path: "a.ipynb" }]) : answer([]));
  const { requests } = await reviewWith(repo, script);
  expect(requests[0].prompt).toMatch(/\d+ -rows = \[\]\n\d+ \+rows = db/);
  expect(requests[1].body.messages.at(-1).content).toContain("# Sales");
  expect(requests[1].prompt).not.toMatch(/iVBORw0KGgo|printed text/);
});

test("a secret blocks in a cell and in an output, and new outputs alone cost nothing", async () => {
  const token = fakeToken("notebook");
  const repo = createRepo({ "a.ipynb": notebook([CODE]) });
  for (const [text, count] of [
    [notebook([CODE], { printed: token }), 0],
    [notebook([`login("${token}")`]), 1],
  ]) {
    const { result, requests, prompt } = await reviewWith(repo.stage({ "a.ipynb": text }));
    expect([result.verdict, requests.length]).toEqual(["fail", count]);
    expect(result.issues).toMatchObject([{ sources: ["secret"] }]);
    expect(prompt + JSON.stringify(result)).not.toContain(token);
  }
});

test("a drilldown reads the cells that were reviewed, and never a later version", async () => {
  const repo = createRepo({ "a.ipynb": notebook(["import db\n", "rows = []"]) });
  repo.stage({ "a.ipynb": notebook(["import db\n", CODE]) });
  const { result } = await reviewWith(repo, reported);
  const content = JSON.stringify({ root_cause: "a", impact: "b", fix: "c", test_idea: "d" });
  const explain = async () => {
    const server = await startModel(() => completion({ content }));
    const env = { ...repo.env, ...server.env };
    await drilldown({ cwd: repo.dir, env, issue: result.issues[0].fingerprint, settings: { cache: false } });
    return server.requests[0].prompt;
  };
  const later = { "a.ipynb": notebook(["later()"]) };
  repo.write(later);
  const whileStaged = await explain();
  expect(whileStaged).toContain("# Sales");
  repo.stage(later);
  for (const prompt of [whileStaged, await explain()]) {
    expect(prompt).toContain(CODE);
    expect(prompt).not.toMatch(/later\(\)|iVBORw0KGgo/);
  }
});
