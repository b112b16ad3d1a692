import { readdirSync, writeFileSync } from "node:fs";
import { answer, completion, createRepo, fakeToken, modelIssue, toolCalls } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { snapshot } from "../src/index.js";
import { httpError, lines, reviewWith } from "./helpers.js";

const fn = (name, body) => `export function ${name}(n) {\n  const half = n / 2;\n  ${body}\n}\n`;
const gap = lines(8, (n) => `// Line ${n}.`);
const cart = (body) => `import { rate } from "./tax.js";\n${gap}${fn("total", body)}`;
const tax = (value, other = "return 0;") =>
  `${fn("rate", `return ${value};`)}${gap}${fn("unrelated", other)}`;
const START = { "cart.js": cart("return n;"), "tax.js": tax("0.1"), "misc.js": fn("misc", "return 1;") };
const EDITS = { "cart.js": cart("return n * rate(n);"), "misc.js": fn("misc", "return 2;") };
const started = () => createRepo(START).stage(EDITS);
const finds = (fields) => () =>
  answer([modelIssue({ file: "cart.js", quote: "return n * rate(n);", ...fields })]);

/** The files whose diffs a review sends. */
async function sent(repo, options = {}, script = undefined) {
  const { prompt } = await reviewWith(repo, script, options);
  return [
    ...new Set([...prompt.matchAll(/^File: (\S+) \((?:added|modified)/gm)].map((match) => match[1])),
  ].sort();
}

test("a rerun makes no request and gives the same review", async () => {
  const repo = started();
  const first = (await reviewWith(repo, finds({ replacement: "return n;" }))).result;
  const { result, requests } = await reviewWith(repo);
  expect(requests).toEqual([]);
  expect(result).toEqual({
    ...first,
    id: result.id,
    created_at: result.created_at,
    usage: { requests: 0, input_tokens: 0, output_tokens: 0, cached_files: 2 },
  });
});

test.each([false, true])(
  "a turn, its commit, its push and a pure rebase cost one request (autocrlf: %s)",
  async (autocrlf) => {
    const onDisk = (files) =>
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [path, autocrlf ? text.replaceAll("\n", "\r\n") : text]),
      );
    const repo = createRepo();
    repo.git("config", "core.autocrlf", String(autocrlf));
    repo.commit(onDisk(START));
    repo.git("switch", "-qc", "topic");
    await snapshot({ cwd: repo.dir, env: repo.env });
    repo.write(onDisk(EDITS));
    expect(await sent(repo, { change: { kind: "turn" } }, finds({}))).toEqual(["cart.js", "misc.js"]);
    expect(await sent(repo.stage())).toEqual([]);
    repo.commit({}, "A message that the first review never saw");
    expect(await sent(repo, { change: { kind: "range", old: "main", new: "topic" } })).toEqual([]);

    repo.git("switch", "-q", "main");
    repo.commit(
      onDisk({
        "cart.js": `// New.\n// Header.\n${START["cart.js"]}`,
        "tax.js": `// Moved down.\n\n${tax("0.1", "return 5;")}`,
      }),
    );
    repo.git("rebase", "-q", "main", "topic");
    const { result, requests } = await reviewWith(repo, undefined, { change: { kind: "base", ref: "main" } });
    expect([requests, result.verdict, result.issues[0].line_start]).toEqual([[], "fail", 14]);
  },
);

test("after an edit only what it affects is sent again", async () => {
  const repo = started();
  await sent(repo);
  expect(await sent(repo.stage({ "misc.js": fn("misc", "return 3;") }))).toEqual(["misc.js"]);
  expect(await sent(repo.stage({ "tax.js": tax("0.1", "return 7;") }))).toEqual(["tax.js"]);
  expect(await sent(repo.stage({ "tax.js": tax("0.2", "return 7;") }))).toEqual(["cart.js", "tax.js"]);
  expect(await sent(repo.stage({ "tax.js": tax("0.3", "return 7;") }))).toEqual(["cart.js", "tax.js"]);
});

test("a clean commit's pass is not reused for a bad one that follows it", async () => {
  const repo = createRepo(START);
  repo.git("switch", "-qc", "topic");
  repo.commit({ "cart.js": cart("return half;") });
  const change = { kind: "base", ref: "main" };
  expect((await reviewWith(repo, undefined, { change })).result.verdict).toBe("pass");
  repo.commit(EDITS);
  expect((await reviewWith(repo, finds({}), { change })).result.verdict).toBe("fail");
});

test.each([[undefined], [["cart.js"]]])(
  "a blocking issue does not outlive a fix in another file (files: %j)",
  async (files) => {
    const repo = started();
    await sent(repo, { files }, finds({}));
    expect(
      (await reviewWith(repo.stage({ "settings.ini": "fixed = yes\n" }), undefined, { files })).result
        .verdict,
    ).toBe("pass");
  },
);

test("a milder issue is kept with its file, on the right one of two equal lines", async () => {
  const twins = (body) => `${gap}${fn("a", body)}${fn("b", body)}`;
  const repo = createRepo({ "a.js": twins("return 0;") }).stage({ "a.js": twins("return half;") });
  await sent(repo, {}, () =>
    answer([modelIssue({ file: "a.js", quote: "return half;", line_start: 15, severity: "low" })]),
  );
  repo.commit({ "a.js": gap + twins("return 0;") });
  const { result } = await reviewWith(repo.stage({ "a.js": gap + twins("return half;"), "b.js": "go();\n" }));
  expect([result.usage.cached_files, result.issues.map((issue) => issue.line_start)]).toEqual([1, [23]]);
});

test.each([
  ["model", { settings: { model: "other" } }],
  ["parameters", { settings: { extraParams: { temperature: 1 } } }],
  ["lens", { lenses: [{ id: "correctness", prompt: "Look harder." }] }],
  ["effort", { settings: { effort: "low" } }],
  ["instructions", { settings: { instructions: [{ paths: "*.js", text: "No floats." }] } }],
  ["project context", { settings: { projectContext: ["tax.js"] } }],
  ["objective", { objective: "Something else" }],
  ["cache setting", { settings: { cache: false } }],
  ["store option", { store: false }],
  ["system prompt", {}, { ".ai-review/system-prompt.md": "Be brief." }],
  ["AGENTS.md", {}, { "AGENTS.md": "No floats." }],
])("another %s misses, and the first entry still serves", async (_, options, files = {}) => {
  const repo = started();
  await sent(repo, { objective: "Add tax" });
  expect(await sent(repo.write(files), options)).toEqual(["cart.js", "misc.js"]);
  for (const path of Object.keys(files)) repo.write({ [path]: null });
  expect(await sent(repo)).toEqual([]);
});

test("the same lines miss under another path, sign, mode or wording of a lens", async () => {
  const repo = createRepo({ "a.txt": "1\n3\n", "b.txt": "1\n3\n" }).stage({ "a.txt": "1\n2\n3\n" });
  const lens = (prompt) => ({ lenses: [{ id: "mine", prompt }] });
  expect(await sent(repo, lens("Look."))).toEqual(["a.txt"]);
  expect(await sent(repo, lens("Look harder."))).toEqual(["a.txt"]);
  expect(await sent(repo.stage({ "b.txt": "1\n2\n3\n" }), lens("Look."))).toEqual(["b.txt"]);
  repo.git("update-index", "--chmod=+x", "a.txt");
  expect(await sent(repo, lens("Look."))).toEqual(["a.txt"]);
  // Both diffs show x, y and z in this order, and only the sign of y differs.
  for (const [before, after] of [
    ["x\n", "y\nz\n"],
    ["x\ny\n", "z\n"],
  ]) {
    repo.commit({ "b.txt": before });
    expect(await sent(repo.stage({ "b.txt": after }), lens("Look."))).toEqual(["b.txt"]);
  }
});

test("a fresh answer replaces the cached one", async () => {
  const repo = started();
  await sent(repo);
  await sent(repo, { settings: { cache: false } }, finds({}));
  expect((await reviewWith(repo)).result.verdict).toBe("fail");
  // The blocking entry no longer serves, and the pass from before it must not come back.
  expect(await sent(repo.stage({ "new.js": "go();\n" }))).toContain("cart.js");
});

test.each(["most = 1", "host = db:1", "keep = 1 lines"])("a changed tool result misses: %s", async (line) => {
  const repo = createRepo({ ...START, "limits.ini": line }).stage(EDITS);
  const script = (_, index) => (index === 0 ? toolCalls(["read_file", { path: "limits.ini" }]) : answer([]));
  await sent(repo, {}, script);
  expect(await sent(repo)).toEqual([]);
  expect(await sent(repo.stage({ "limits.ini": line.replace("1", "2") }))).toContain("cart.js");
});

test.each([
  ["an error", httpError(400, { message: "No" })],
  ["prose", completion({ content: "Fine." })],
  ["a cut-off answer", completion({ content: '{"issues": []}' }, { finish_reason: "length" })],
])("%s is never cached, nor a file of which one part failed", async (_, reply) => {
  const repo = createRepo({}).stage({
    "big.js": lines(900, (n) => `call(${n});`),
    "ok.js": lines(400, (n) => `fine(${n});`),
  });
  const options = { settings: { maxRequestBytes: 7000, maxCodeContextBytes: 0 } };
  await sent(repo, options, ({ prompt }) => (prompt.includes("+call(5);") ? reply : answer([])));
  expect(await sent(repo, options)).toEqual(["big.js"]);
});

test("the cache holds no secret, and a damaged entry is a miss", async () => {
  const repo = started();
  await sent(repo, {}, finds({ rationale: fakeToken(), severity: "low" }));
  for (const name of readdirSync(repo.path(".git/vetdiff/cache"))) {
    const stored = repo.read(`.git/vetdiff/cache/${name}`);
    expect(stored).not.toContain(fakeToken());
    writeFileSync(repo.path(`.git/vetdiff/cache/${name}`), stored.replace("findings", "findingz"));
  }
  expect(await sent(repo)).toEqual(["cart.js", "misc.js"]);
});

test.each([
  [
    "a.js",
    (name, on) => `function ${name}(user) {\n  log(user);\n${on ? "  check(user);\n" : ""}  run(user);\n}\n`,
  ],
  ["a.cs", (name, on) => `void ${name}(\n  int n\n)\n{\n  Log();\n${on ? "  Check();\n" : ""}  Run();\n}\n`],
  ["a.yml", (name, on) => `${name}:\n  port: 1\n  verify: ${on}\n  tries: 2\n`],
  ["a.ini", (name, on) => `[${name}]\nport = 1\nverify = ${on}\ntries = 2\n`],
])("the same edit in another block of %s is read", async (path, block) => {
  const file = (first, second) => ({ [path]: block("view", first) + block("wipe", second) });
  const repo = createRepo(file(true, true)).stage(file(false, true));
  await sent(repo);
  repo.commit();
  expect(await sent(repo.stage(file(false, false)))).toEqual([path]);
});

test.each([
  ["renamed", tax("0.1").replace("rate", "levy")],
  ["deleted", null],
])("a function that is %s is read again when its caller's edit is left out", async (_, after) => {
  const caller = { "cart.js": EDITS["cart.js"] };
  const repo = createRepo({ ...START, ...caller });
  await sent(repo.stage({ "tax.js": after, "cart.js": fn("total", "return n;"), "misc.js": "go();\n" }));
  expect((await reviewWith(repo.stage({ "misc.js": START["misc.js"] }))).requests).toEqual([]);
  expect((await reviewWith(repo.stage(caller))).prompt).toMatch(/<code-diff>\nFile: tax\.js/);
});

test("an older pass does not stand in for a blocking issue that may have been fixed", async () => {
  const repo = started();
  await sent(repo);
  await sent(repo, { objective: "Keep totals as they are" }, finds({}));
  expect(await sent(repo.stage({ "new.js": "go();\n" }))).toEqual(["cart.js", "misc.js", "new.js"]);
});

const classOf = (value) => `export class Tax {\n  rate() {\n    return ${value};\n  }\n}\n`;

test.each([
  ["its body", (value) => fn("rate", `return ${value};`), EDITS["cart.js"]],
  ["its head", (value) => fn("rate", "return 1;").replace("(n)", `(n, by = ${value})`), EDITS["cart.js"]],
  ["a method", classOf, `import { Tax } from "./tax.js";\nconst tax = new Tax();\ntax.rate();\n`],
])(
  "a function that changes in %s is read again when a dropped use of it comes back",
  async (_, taxOf, use) => {
    const repo = createRepo({ ...START, "cart.js": use, "tax.js": taxOf(1) });
    await sent(repo.stage({ "tax.js": taxOf(2), "cart.js": fn("total", "return n;") }));
    expect(await sent(repo.stage({ "cart.js": use }))).toEqual(["tax.js"]);
  },
);
