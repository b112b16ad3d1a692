import { answer, createRepo, modelIssue, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { runExample } from "./run-example.js";

test("it prints the issues of its own check and of the model", async () => {
  const repo = createRepo({ "migrations/1.sql": "select 1;\n" }).stage({
    "migrations/1.sql": "drop table users;\n",
  });
  const issue = modelIssue({
    file: "migrations/1.sql",
    quote: "drop table users;",
    severity: "blocker",
    title: "Data is lost",
  });
  const { env } = await startModel(() => answer([issue]));
  expect(await runExample("review-staged.mjs", repo, { env })).toMatchObject({
    code: 1,
    stdout:
      "blocker migrations/1.sql: Data is lost\nhigh migrations/1.sql: A migration that may have run was changed\nfail\n",
  });
});
