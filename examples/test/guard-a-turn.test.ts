import { createRepo, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { runExample } from "./run-example.js";

test("it keeps the good hunk of a file, rejects the bad one and prints why", async () => {
  const repo = createRepo({ "a.js": "one();\nkeep();\ntwo();\n" });
  const edited = `good();\nkeep();\nuse("${fakeToken()}");\n`;
  const agent = [process.execPath, "-e", `fs.writeFileSync("a.js", ${JSON.stringify(edited)})`];
  const { code, stdout } = await runExample("guard-a-turn.mjs", repo, { args: agent });
  expect([code, repo.read("a.js")]).toEqual([0, "good();\nkeep();\ntwo();\n"]);
  expect(stdout).toMatch(/Reason: Secret added[\s\S]*\+use\("\[REDACTED/);
});
