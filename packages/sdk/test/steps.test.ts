import { answer, createRepo, scratchDir, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import {
  changes,
  loadChange,
  loadConnection,
  loadRules,
  previewChange,
  review,
  reviewChange,
  snapshot,
  withGitProject,
  withProject,
} from "../src/index.js";

const rulesSaying = (name, failOn) => ({
  ".ai-review/config.json": JSON.stringify({ failOn }),
  ".ai-review/lenses/house.md": `The lens of the ${name}.`,
  "AGENTS.md": `The instructions of the ${name}.`,
});

function editedRules() {
  const repo = createRepo({ "a.js": "one();\n", ...rulesSaying("commit", "low") });
  repo.stage({ "a.js": "two();\n" }).write(rulesSaying("disk", "medium"));
  return repo;
}

async function promptOf(project, rules) {
  const { requests } = await previewChange(project, await loadChange(project), rules);
  return JSON.stringify(requests);
}

test.each([
  [{ kind: "working-tree" }, "disk", "medium"],
  [{ kind: "commit", commit: "HEAD" }, "commit", "low"],
  [{ kind: "files", files: rulesSaying("caller", "nit") }, "caller", "nit"],
])("the rules come from %j alone", (source, name, failOn) =>
  withGitProject({ cwd: editedRules().dir, env: {} }, async (project) => {
    const rules = await loadRules(project, { lenses: ["house"] }, source);
    expect(rules.settings.failOn).toBe(failOn);
    expect((await promptOf(project, rules)).match(/The \w+ of the \w+/g).sort()).toEqual([
      `The instructions of the ${name}`,
      `The lens of the ${name}`,
    ]);
  }),
);

test("stored rules hold no key, take instructions from the base, and refuse another endpoint", async () => {
  const model = await startModel(() => answer([]));
  const cwd = editedRules().dir;
  const env = { ...model.env, AI_REVIEW_OPENAI_KEY: "the-key-of-the-model" };
  const { files: _, ...rules } = await withGitProject({ cwd, env }, (project) => loadRules(project));
  const stored = JSON.stringify(rules);
  expect(stored).not.toContain(env.AI_REVIEW_OPENAI_KEY);

  const reviewIn = (env) =>
    withGitProject({ cwd, env }, async (project) =>
      reviewChange(project, await loadChange(project), JSON.parse(stored)),
    );
  expect(await reviewIn(env)).toMatchObject({ verdict: "pass", fail_on: "medium" });
  expect(model.requests[0].prompt).toContain("The instructions of the commit");
  const moved = { ...env, AI_REVIEW_OPENAI_BASE_URL: `${env.AI_REVIEW_OPENAI_BASE_URL}/other` };
  await expect(reviewIn(moved)).rejects.toMatchObject({ code: "INVALID_SETTINGS" });
  expect(model.requests).toHaveLength(1);
});

test.each(["HIGH", "critical", undefined])("rules whose threshold was changed to %s are refused", (failOn) =>
  withGitProject({ cwd: editedRules().dir, env: {} }, async (project) => {
    const rules = await loadRules(project);
    const changed = { ...rules, settings: { ...rules.settings, failOn } };
    await expect(reviewChange(project, await loadChange(project), changed)).rejects.toMatchObject({
      code: "INVALID_ARGUMENT",
      message: expect.stringContaining("failOn"),
    });
  }),
);

test("each step refuses what it cannot do, with a code", () =>
  withProject({ cwd: scratchDir(), env: {} }, async (project) => {
    const codeOf = (step) => step.catch(({ code }) => code);
    expect(await codeOf(loadChange(project))).toBe("NOT_A_REPOSITORY");
    expect(await codeOf(loadChange(project, { change: { kind: "range" } }))).toBe("INVALID_ARGUMENT");
    expect(await codeOf(loadRules(project, {}, { kind: "commit", commit: "HEAD" }))).toBe("NOT_A_REPOSITORY");
    expect(await codeOf(loadRules(project, {}, { kind: "branch" }))).toBe("INVALID_ARGUMENT");
    const rules = await loadRules(project);
    expect(await codeOf(loadConnection(project, rules, { requireModel: true }))).toBe("API_KEY_MISSING");
  }));

const numbers = (lines) => lines.map((line) => `${line.old} ${line.new} ${line.kind} ${line.text}`);
const LETTERS = [..."abcdefghijkl"].map((letter) => `${letter}\n`).join("");

test("a pending hunk's lines carry their numbers, also after an earlier hunk has shifted them", async () => {
  const repo = createRepo({ "a.txt": LETTERS });
  const where = { cwd: repo.dir, env: repo.env };
  await snapshot(where);
  repo.write({ "a.txt": `new\n${LETTERS.replace("k", "K")}` });
  const [, second] = (await changes(where)).files[0].hunks;
  expect(numbers(second.numbered_lines).slice(-4)).toEqual([
    "10 11 context j",
    "11 null removed k",
    "null 12 added K",
    "12 13 context l",
  ]);
  expect(second.lines.slice(-4)).toEqual([" j", "-k", "+K", " l"]);
});

test("a custom check gets numbered lines, and can still read and limit its files", async () => {
  const repo = createRepo({ "a.txt": "a\nb\n" }).stage({ "a.txt": "a\nB\n" });
  const seen = [];
  const run = async ({ files: [file], text, limited }) => {
    seen.push(...numbers(file.hunks[0].lines), await text(file, "new"));
    limited(file, "only half was read");
    return [];
  };
  const checks = [{ id: "own", severity: "low", category: "correctness", run }];
  const { coverage } = await review({ cwd: repo.dir, env: {}, checks, store: false });
  expect(seen).toEqual(["1 1 context a", "2 null removed b", "null 2 added B", "a\nB\n"]);
  expect(JSON.stringify(coverage)).toContain("only half was read");
});
