import { answer, createRepo, modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { lines, reviewWith } from "./helpers.js";

const change = { kind: "base", ref: "main" };
const gap = lines(10, (n) => `// Line ${n}.`);
const fn = (name, body) => `export function ${name}(input) {\n  ${body}\n}\n`;
const blocker = (file, quote) => answer([modelIssue({ file, quote })]);

/** Reviews a branch, lets main move on, rebases, and reviews again. */
async function afterRebase({ start, branch, main, script }) {
  const repo = createRepo(start);
  repo.git("switch", "-qc", "topic");
  repo.commit(branch);
  const before = (await reviewWith(repo, script, { change })).result;
  repo.git("switch", "-q", "main");
  repo.commit(main);
  repo.git("rebase", "-q", "main", "topic");
  const { result, requests } = await reviewWith(repo, script, { change });
  return [before.verdict, result.verdict, requests.length];
}

test("a pass is not reused when main points the file's import at other code", async () => {
  const page = (source, body) => `import { encode } from "./${source}.js";\n${gap}${fn("page", body)}`;
  const outcome = await afterRebase({
    start: {
      "page.js": page("safe", "return 1;"),
      "safe.js": fn("encode", "return escaped(input);"),
      "fast.js": fn("encode", "return raw(input);"),
    },
    branch: { "page.js": page("safe", "return encode(input);") },
    main: { "page.js": page("fast", "return 1;") },
    script: ({ prompt }) =>
      prompt.includes("raw(") ? blocker("page.js", "return encode(input);") : answer([]),
  });
  expect(outcome).toEqual(["pass", "fail", 1]);
});

test.each([
  ["a new file", {}, { "job.js": `import { parseOrder } from "./parse.js";\nparseOrder("nightly");\n` }],
  [
    "a file that already calls it",
    { "job.js": `import { parseOrder } from "./parse.js";\nparseOrder("daily");\n${gap}` },
    {
      "job.js": `import { parseOrder } from "./parse.js";\nparseOrder("daily");\n${gap}parseOrder("nightly");\n`,
    },
  ],
])("a pass is not reused when main adds a caller in %s", async (_, start, main) => {
  const outcome = await afterRebase({
    start: { "parse.js": fn("parseOrder", "return null;"), ...start },
    branch: { "parse.js": fn("parseOrder", "throw new Error(input);") },
    main,
    script: ({ prompt }) =>
      prompt.includes("nightly") ? blocker("parse.js", "throw new Error") : answer([]),
  });
  expect(outcome).toEqual(["pass", "fail", 1]);
});

const shop = {
  "api.js": `import { query } from "./db.js";\n${gap}${fn("find", "return null;")}`,
  "db.js": `import { quoted } from "./text.js";\n${fn("query", "return send(quoted(input));")}`,
  "text.js": fn("quoted", "return input;") + gap + fn("unrelated", "return 0;"),
};
const search = { "api.js": shop["api.js"].replace("return null;", 'return query("archived_at" + input);') };
const blocksOnce = () => {
  let asked = 0;
  return () => (asked++ === 0 ? blocker("api.js", 'return query("archived_at" + input);') : answer([]));
};

test.each([
  ["the function that it calls", { "db.js": shop["db.js"].replace("send(", "sendSafely(") }],
  ["a function further down, which is never shown", { "text.js": fn("quoted", "return escaped(input);") }],
  ["a migration that names its column", { "db/002.rb": "add_column :orders, :archived_at\n" }],
])("a blocking issue is asked about again when main changes %s", async (_, main) => {
  expect(await afterRebase({ start: shop, branch: search, main, script: blocksOnce() })).toEqual([
    "fail",
    "pass",
    1,
  ]);
});

test("a blocking issue costs no request after a rebase over unrelated code", async () => {
  const main = {
    "text.js": shop["text.js"].replace("return 0;", "return 1;"),
    "api.js": `// A heading.\n${shop["api.js"]}`,
    "other.js": "export const other = 1;\n",
  };
  expect(await afterRebase({ start: shop, branch: search, main, script: blocksOnce() })).toEqual([
    "fail",
    "fail",
    0,
  ]);
});

test("a rebase that only moves code costs no request, also when the context fills its budget", async () => {
  const helpers = lines(60, (n) => fn(`helperNumber${n}`, `return input * ${n} + ${"1 + ".repeat(n % 9)}1;`));
  const user = (n, body) => `import * as all from "./helpers.js";\n${gap}${fn(`user${n}`, body)}`;
  const calls = (n) => Array.from({ length: 12 }, (_, at) => `all.helperNumber${12 * n + at}()`).join(" + ");
  const users = (body) => Object.fromEntries([0, 1, 2, 3, 4].map((n) => [`u${n}.js`, user(n, body(n))]));
  const moved = Object.entries({ "helpers.js": helpers, ...users(() => "return 0;") });
  const outcome = await afterRebase({
    start: Object.fromEntries(moved),
    branch: users((n) => `return ${calls(n)};`),
    main: Object.fromEntries(moved.map(([path, text]) => [path, "//\n".repeat(1200) + text])),
  });
  expect(outcome).toEqual(["pass", "pass", 0]);
});

test("a pass follows a migration in code that names the column in a string", async () => {
  const query = 'db.run("select id, email from users")';
  const script = ({ prompt }) => (prompt.includes("add_column") ? answer([]) : blocker("q.py", query));
  const repo = createRepo({ "q.py": 'def q(db):\n    db.run("select id from users")\n' }).stage({
    "q.py": `def q(db):\n    ${query}\n`,
    "m002.py": 'def upgrade(op):\n    op.add_column("users", "email")\n',
  });
  expect((await reviewWith(repo, script)).result.verdict).toBe("pass");
  repo.git("rm", "-qf", "m002.py");
  expect((await reviewWith(repo, script)).result.verdict).toBe("fail");
});
