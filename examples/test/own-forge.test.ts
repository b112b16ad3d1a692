import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answer, createRepo, modelIssue, scratchDir, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { runExample } from "./run-example.js";

test("it posts the review to its own forge, and after a push reads only the new work", async () => {
  const repo = createRepo({ "price.js": "charge(price);\n" });
  repo.git("checkout", "-q", "-b", "work");
  repo.commit({ "price.js": "charge(price * 100);\n" });
  const folder = scratchDir();
  const file = join(folder, "1.json");
  const pull = { repository: repo.dir, branch: "work", target: "main", title: "Prices", author: "author" };
  writeFileSync(file, JSON.stringify({ ...pull, comments: [] }));
  const issue = modelIssue({ file: "price.js", quote: "charge(price * 100);", title: "Overcharges" });
  const model = await startModel(() => answer(model.requests.length === 1 ? [issue] : []));
  const run = async () => {
    const elsewhere = { dir: folder, env: repo.env };
    const { stdout, stderr } = await runExample("own-forge.mjs", elsewhere, {
      args: [folder, "1"],
      env: model.env,
    });
    return { output: stdout + stderr, ...JSON.parse(readFileSync(file, "utf8")) };
  };

  const comments = [{ body: expect.stringContaining("Overcharges") }];
  expect(await run()).toMatchObject({ output: "fail\n", status: "failure", comments });
  repo.commit({ "price.js": "charge(price);\nlog(price);\n" });
  expect(await run()).toMatchObject({
    output: "pass, after reading only the new work\n",
    status: "success",
    comments: [{ id: "0" }],
  });
});
