import { spawnSync } from "node:child_process";
import { scene } from "./conversation.js";

export const TEST = 'it("adds", () => {\n  expect(1 + 1).toBe(2);\n});\n';
export const SKIPPED = TEST.replace("it(", "it.skip(");
export const limit = (value) => `export const limit = ${value};\n`;

/** On the branch `feature`. Since it left, main has skipped a test and changed `src/limit.ts`. */
export async function diverged({ conflict = true } = {}) {
  const made = await scene({ "test/a.test.ts": TEST, "src/limit.ts": limit(1) });
  const { repo } = made;
  repo.commit({ "test/a.test.ts": SKIPPED, "src/limit.ts": limit(2) });
  repo.git("checkout", "-q", "-b", "feature", "main^");
  repo.commit({
    "src/feature.ts": "export const feature = 1;\n",
    ...(conflict && { "src/limit.ts": limit(3) }),
  });
  return made;
}

/** For a command that stops at a conflict. */
export function tryGit(repo, ...args) {
  spawnSync("git", args, { cwd: repo.dir, env: repo.env });
}
