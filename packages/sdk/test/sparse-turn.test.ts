import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { changes, reject, review, snapshot } from "../src/index.js";

async function openTurn(...flags: string[]) {
  const repo = createRepo({
    "web/app.js": "export const app = 1;\n",
    "lib/util.js": "export const util = 1;\n",
  });
  repo.git("sparse-checkout", "set", "--cone", ...flags, "web");
  const where = { cwd: repo.dir, env: repo.env };
  await snapshot(where);
  return { repo, where };
}

test.each([[[]], [["--sparse-index"]]])("the files outside the cone count in a turn (%j)", async (flags) => {
  const { repo, where } = await openTurn(...flags);
  repo.write({
    "web/app.js":
      'import { util } from "../lib/util.js";\nimport { lost } from "../lib/lost.js";\nexport const app = util + lost;\n',
  });
  const { issues } = await review({ ...where, change: { kind: "turn" } });
  expect(issues).toMatchObject([{ file: "web/app.js", line_start: 2 }]);
});

test("a change of the cone is nobody's edit, so a reject deletes and restores nothing for it", async () => {
  const { repo, where } = await openTurn();
  repo.git("sparse-checkout", "set", "lib");
  repo.write({ "lib/util.js": "export const util = 2;\n" });
  expect((await changes(where)).files).toMatchObject([{ path: "lib/util.js", status: "modified" }]);
  await reject({ ...where, all: true });
  expect([repo.read("lib/util.js"), repo.exists("web")]).toEqual(["export const util = 1;\n", false]);
});
