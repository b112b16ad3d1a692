import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createRepo, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";

test("as git's hook, it stops a push by its own rule or by the review", () => {
  const [repo, remote] = [createRepo({ "a.js": "one();\n" }), createRepo(undefined, ["--bare"])];
  const example = fileURLToPath(new URL("../own-pre-push.mjs", import.meta.url));
  const hook = `#!/bin/sh\nexec "${process.execPath}" "${example}" "$@"\n`;
  writeFileSync(repo.path(".git/hooks/pre-push"), hook, { mode: 0o755 });
  repo.git("remote", "add", "origin", remote.dir);
  repo.git("push", "origin", "main");
  expect(() => repo.git("push", "origin", "main:wip/a")).toThrow("stay on your machine");
  repo.commit({ "a.js": `use("${fakeToken()}");\n` });
  expect(() => repo.git("push", "origin", "main")).toThrow(
    /refs\/heads\/main: failed[\s\S]*The push was stopped/,
  );
  expect(remote.git("rev-parse", "main")).toBe(repo.git("rev-parse", "HEAD^"));
});
