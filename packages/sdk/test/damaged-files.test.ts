import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createRepo, fakeToken } from "@vetdiff/testkit";
import { damageFile } from "@vetdiff/testkit/fuzz";
import { expect, test } from "vitest";
import { changes, formatReview, getReview, init, reject, review, snapshot, undo } from "../src/index.js";
import { readDismissals } from "../src/project/dismissals.js";
import { projectOf } from "./project-of.js";

test("a damaged review is refused or can be shown", async () => {
  const repo = createRepo().stage({ "a.js": `use("${fakeToken()}");\n` });
  const where = { cwd: repo.dir, env: repo.env };
  await init(where);
  const { id } = await review(where);
  const dir = repo.path(".ai-review/reviews");
  const name = readdirSync(dir, { recursive: true, encoding: "utf8" }).find((name) => name.includes(id));
  let shown = 0;
  await damageFile(join(dir, name), 60, async () => {
    const saved = await getReview({ ...where, id });
    for (const format of ["text", "markdown", "sarif", "html"] as const)
      shown += Number((await formatReview(saved, { format })).length > 0);
  });
  expect(shown).toBeGreaterThan(0);
});

test("damaged dismissals are refused or are none", async () => {
  const dismissals = [{ fingerprint: "0".repeat(16), reason: "r", title: "t", severity: "low" }];
  const repo = createRepo().write({
    ".ai-review/dismissals.json": JSON.stringify({ format: 1, dismissals }),
  });
  await damageFile(repo.path(".ai-review/dismissals.json"), 100, () => readDismissals(projectOf(repo)));
});

test.each(["state.json", "base.json", "entry-"])(
  "a turn's damaged %s never gives other hunks",
  async (name) => {
    const repo = createRepo({ a: "1\n", b: "1\n" });
    const where = { cwd: repo.dir, env: repo.env };
    await snapshot(where);
    repo.write({ a: "2\n", b: "2\n" });
    await reject({ ...where, targets: ["b"] });
    const files = readdirSync(repo.path(".git/vetdiff"), { recursive: true, withFileTypes: true })
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => path.endsWith(".json"));
    const stored = files.map((path) => [path, readFileSync(path)] as const);
    const path = files
      .filter((path) => basename(path).startsWith(name))
      .sort()
      .at(-1);
    await damageFile(path, 8, async () => {
      repo.write({ b: "1\n" });
      for (const [other, bytes] of stored) if (other !== path) writeFileSync(other, bytes);
      if (name === "entry-") {
        await undo(where);
        expect([repo.read("a"), repo.read("b")]).toEqual(["2\n", "2\n"]);
      } else expect((await changes(where)).files.map((file) => file.path)).toEqual(["a"]);
    });
  },
);
