import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { DEFAULT_SYSTEM_PROMPT } from "@vetdiff/lenses";
import { createRepo, Repo } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { initProject, isInitialized } from "../src/project/init.js";
import { loadSettings } from "../src/settings/load.js";
import { projectOf } from "./project-of.js";

const inDir = (...names: string[]) => names.map((name) => `.ai-review/${name}`);
const [PROMPT, CONFIG] = [".ai-review/system-prompt.md", ".ai-review/config.json"];
const TEMPLATE = [PROMPT, CONFIG, ...inDir("config.schema.json", ".env.example")];
const PRIVATE = inDir("reviews", "jobs", "user-context.json", ".env");
const LINES = `${PRIVATE.join("\n")}\n`;
const init = (repo: Repo, force = false) => initProject(projectOf(repo), { force });
const ignoredByGit = (repo: Repo) => repo.git("check-ignore", ...PRIVATE).split("\n");

test("creates a project whose files load, and which a clone recognises", async () => {
  const repo = createRepo().write({ ".ai-review/user-context.json": "{}" });
  expect(await isInitialized(projectOf(repo))).toBe(false);
  expect(await init(repo)).toEqual({
    dir: repo.path(".ai-review"),
    status: "created",
    written: TEMPLATE,
    kept: inDir("user-context.json"),
    backups: [],
    ignored: PRIVATE,
  });
  expect(repo.read(PROMPT)).toBe(DEFAULT_SYSTEM_PROMPT);
  expect(repo.exists(`.ai-review/${JSON.parse(repo.read(CONFIG)).$schema}`)).toBe(true);
  expect(await isInitialized(projectOf(repo))).toBe(true);

  repo.commit({ ".ai-review/.env": repo.read(".ai-review/.env.example") });
  const { sources, notices } = await loadSettings(projectOf(repo), {});
  expect([new Set(Object.values(sources)), notices]).toEqual([new Set(["default"]), []]);
  repo.git("clone", "-q", ".", "../clone");
  const clone = new Repo(repo.path("../clone"), repo.env);
  expect(readdirSync(clone.path(".ai-review"))).toHaveLength(TEMPLATE.length);
  expect(await isInitialized(projectOf(clone))).toBe(true);
  expect(await isInitialized(projectOf(clone.write({ ".gitignore": null })))).toBe(false);
});

test("a second run adds only what is missing", async () => {
  const repo = createRepo();
  await init(repo);
  repo.write({ [PROMPT]: "Mine", [CONFIG]: null });
  expect(await init(repo)).toMatchObject({ status: "exists", written: [CONFIG], backups: [], ignored: [] });
  expect([repo.read(PROMPT), repo.read(".gitignore")]).toEqual(["Mine", LINES]);
});

test("force resets the template, keeps all else, and never overwrites a backup", async () => {
  const repo = createRepo();
  await init(repo);
  const own = inDir(
    ".env",
    "user-context.json",
    "reviews/a",
    "jobs/a",
    "dismissals.json",
    "lenses/a.md",
    "notes",
  );
  repo.write({ ...Object.fromEntries(own.map((path) => [path, path])), [PROMPT]: "First" });
  repo.write({ [CONFIG]: repo.read(CONFIG).replaceAll("\n", "\r\n") });
  expect(await init(repo, true)).toMatchObject({ status: "reinitialized", backups: [`${PROMPT}.bak`] });
  repo.write({ [PROMPT]: "Second", [CONFIG]: "{broken" });
  expect((await init(repo, true)).backups).toEqual([`${PROMPT}.2.bak`, `${CONFIG}.bak`]);
  expect(
    [`${PROMPT}.bak`, `${PROMPT}.2.bak`, `${CONFIG}.bak`, PROMPT, ...own].map((path) => repo.read(path)),
  ).toEqual(["First", "Second", "{broken", DEFAULT_SYSTEM_PROMPT, ...own]);
});

test("needs a repository, and writes no .gitignore in a bare one", async () => {
  const repo = createRepo(undefined, ["--bare"]);
  const project = { ...projectOf(repo), bare: true };
  await expect(initProject({ ...project, root: null })).rejects.toMatchObject({ code: "NOT_A_REPOSITORY" });
  expect((await initProject(project)).ignored).toEqual([]);
  expect([repo.exists(".gitignore"), await isInitialized(project)]).toEqual([false, true]);
});

test.each([".ai-review", ".ai-review/reviews", `${CONFIG}/a`])(
  "writes nothing when %s is a file",
  async (path) => {
    const repo = createRepo().write({ [path]: "" });
    await expect(init(repo, true)).rejects.toMatchObject({ code: "INVALID_SETTINGS" });
    expect([repo.exists(".gitignore"), repo.exists(PROMPT)]).toEqual([false, false]);
  },
);

describe(".gitignore", () => {
  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

  test.each<[string, Buffer, Buffer]>([
    ["no final newline", Buffer.from("a"), Buffer.from(`a\n${LINES}`)],
    ["CRLF", Buffer.from("a\r\nb"), Buffer.from(`a\nb\n${LINES}`.replaceAll("\n", "\r\n"))],
    ["Latin-1", Buffer.from("é\n", "latin1"), Buffer.from(`é\n${LINES}`, "latin1")],
    ["UTF-16LE", utf16("a"), utf16(`a\n${LINES}`)],
    ["UTF-16BE", utf16("a\n").swap16(), utf16(`a\n${LINES}`).swap16()],
  ])("keeps its bytes with %s, and git obeys", async (_, before, after) => {
    const repo = createRepo().write({ ".gitignore": before });
    await init(repo);
    expect((await init(repo, true)).ignored).toEqual([]);
    expect(readFileSync(repo.path(".gitignore"))).toEqual(after);
    expect(ignoredByGit(repo)).toEqual(PRIVATE);
  });

  test("knows other spellings, and lines that only look like them", async () => {
    const lines = [
      "\ufeff/.ai-review/reviews/ ",
      "**/.ai-review/jobs/*",
      "# .ai-review/.env",
      ".ai-review/.env/",
    ];
    const repo = createRepo().write({ ".gitignore": lines.join("\n") });
    expect((await init(repo)).ignored).toEqual(inDir("user-context.json", ".env"));
  });
});

describe("symlinks", () => {
  test("a linked .ai-review is refused", async () => {
    const repo = createRepo();
    symlinkSync("../home", repo.path(".ai-review"));
    await expect(init(repo, true)).rejects.toThrow(".ai-review is a symlink");
    expect(readdirSync(repo.path("../home"))).toEqual([]);
  });

  test.each([false, true])("nothing is written through one, with force %s", async (force) => {
    const repo = createRepo().write({ "../home/a": "Mine", ".ai-review/notes": "" });
    for (const path of [".gitignore", PROMPT]) symlinkSync(repo.path("../home/a"), repo.path(path));
    for (const path of [CONFIG, `${PROMPT}.bak`]) symlinkSync(repo.path("../home/none"), repo.path(path));
    await init(repo, force);
    expect([readdirSync(repo.path("../home")), repo.read("../home/a")]).toEqual([["a"], "Mine"]);
    expect(ignoredByGit(repo)).toEqual(PRIVATE);
  });
});
