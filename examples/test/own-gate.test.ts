import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createRepo, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";

const SKIPPED_TEST = { "a.test.js": 'test.skip("adds", () => {\n  expect(1 + 1).toBe(2);\n});\n' };
const LOOSE_RULES = { ".ai-review/config.json": '{ "failOn": "blocker" }' };

test("as a server's hook, it judges each push by the rules that main had before it", () => {
  const repo = createRepo({ "a.test.js": SKIPPED_TEST["a.test.js"].replace(".skip", "") });
  const server = createRepo(undefined, ["--bare"]);
  const example = fileURLToPath(new URL("../own-gate.mjs", import.meta.url));
  const hook = `#!/bin/sh\nexec "${process.execPath}" "${example}"\n`;
  writeFileSync(server.path("hooks/pre-receive"), hook, { mode: 0o755 });
  repo.git("push", server.dir, "main");

  repo.commit({ "a.js": "one();\n" });
  repo.git("push", server.dir, "main");
  const accepted = repo.git("rev-parse", "HEAD");
  repo.commit({ ...SKIPPED_TEST, ...LOOSE_RULES });
  expect(() => repo.git("push", server.dir, "main")).toThrow(/a\.test\.js[\s\S]*FAILED/);

  repo.git("reset", "-q", "--hard", accepted);
  repo.commit({ "a.js": `use("${fakeToken()}");\n` });
  repo.commit({ "a.js": "two();\n" });
  expect(() => repo.git("push", server.dir, "main:topic")).toThrow("GitHub token");
  expect(server.git("for-each-ref", "--format=%(objectname)")).toBe(accepted);
});
