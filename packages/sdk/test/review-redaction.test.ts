import { createRepo, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { doctor, preview } from "../src/index.js";
import { lines, reviewWith } from "./helpers.js";

test("a preview hides a secret that only an excluded file names", async () => {
  const secret = fakeToken().slice(4);
  const repo = createRepo().stage({
    "package-lock.json": `{"password": "${secret}"}\n`,
    "db.js": `connect("${secret}");\n`,
  });
  const shown = JSON.stringify(await preview({ cwd: repo.dir, env: repo.env }));
  expect(shown).toContain("[REDACTED:");
  expect(shown).not.toContain(secret);
});

test("a short password is hidden where it stands without its name", async () => {
  const secret = ["Hunter", 2, "!x", 9].join("");
  const repo = createRepo().stage({ "db.py": `password = "${secret}"\nconnect("${secret}")\n` });
  const { result, prompt } = await reviewWith(repo);
  expect(prompt).toContain('connect("[REDACTED:password]")');
  expect(JSON.stringify(result)).not.toContain(secret);
});

test("an error hides a secret in a file's name", async () => {
  const repo = createRepo().stage({ [`${fakeToken()}.txt`]: "text\n" });
  await expect(preview({ cwd: repo.dir, env: repo.env, settings: { maxDiffBytes: 5 } })).rejects.toThrow(
    "Its largest file is [REDACTED:github-token].txt",
  );
});

test("doctor shows no credential among the extra parameters", async () => {
  const repo = createRepo();
  const extraParams = { reasoning_effort: "low", max_tokens: 9, password: "word", via: { x: fakeToken() } };
  const { settings } = await doctor({ cwd: repo.dir, env: repo.env, settings: { extraParams } });
  expect(settings.find(({ name }) => name === "extraParams").value).toBe(
    '{"reasoning_effort":"low","max_tokens":9,"password":"…","via":{"x":"…"}}',
  );
});

test("a secret that only a later request's context names is hidden in the first request", async () => {
  const secret = ["sunflower", "meadow"].join("");
  const filler = (name: string) => lines(200, (index) => `${name}_${index} = ${index}`);
  const others = Object.fromEntries([..."bcdefg"].map((name) => [`${name}.py`, filler(name)]));
  const repo = createRepo({ "db.py": `def open_database():\n    return dict(password="${secret}")\n` }).stage(
    {
      "a.py": `print("${secret}")\n${filler("a")}`,
      ...others,
      "z.py": `from db import open_database\nopen_database()\n${filler("z")}`,
    },
  );
  const { requests, prompt } = await reviewWith(repo, undefined, { settings: { maxRequestBytes: 4096 } });
  expect(requests.length).toBeGreaterThan(4);
  expect(prompt).toContain('dict(password="[REDACTED:password]")');
  expect(prompt).not.toContain(secret);
});
