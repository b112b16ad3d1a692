import { decodeSource, pathOn } from "@vetdiff/core";
import { openRepository } from "@vetdiff/git-adapters";
import { createSyntax } from "@vetdiff/syntax";
import { createRepo } from "@vetdiff/testkit";
import { createChecks } from "../src/index.js";

/** Runs a check on a real staged change. With `whole: false` it gets only the hunks, as from a patch file. */
export async function run(id, before, after, { whole = true, excluded = false, limits = [] } = {}) {
  const repo = createRepo();
  repo.stage(before).git("commit", "-qm", "Start", "--allow-empty");
  repo.write(after).git("add", "-Af");
  const repository = await openRepository({ cwd: repo.dir, env: repo.env });
  const syntax = createSyntax();
  try {
    const { files, trees } = await repository.change({ kind: "staged" });
    return await createChecks(syntax)
      .find((check) => check.id === id)
      .run({
        files: excluded ? [] : files,
        excluded: excluded ? files : [],
        trees: whole ? trees : null,
        signal: new AbortController().signal,
        async text(file, side) {
          const path = pathOn(file, side);
          return whole && path && !file.binary ? decodeSource(await trees[side].read(path)) : null;
        },
        limited: (file, reason) => limits.push(`${file.path}: ${reason}`),
      });
  } finally {
    await repository.close();
  }
}

/** Each finding as `path:line`, with `-` before the number of a removed line. */
export function places(findings) {
  return findings.map(({ file, side, line }) =>
    line === undefined ? file : `${file}:${side === "old" ? "-" : ""}${line}`,
  );
}
