import { createHash } from "node:crypto";
import { type CheckInput, parseDiff } from "@vetdiff/core";
import { createRepo, type Files } from "@vetdiff/testkit";
import { builtinChecks } from "../src/index.js";

/** Letters and digits that look generated and are the same in every run. */
export function noise(length: number, seed = "a", encoding: "base64" | "hex" = "base64"): string {
  const digest = createHash("shake256", { outputLength: length * 2 })
    .update(seed)
    .digest(encoding);
  return digest.replace(/[^A-Za-z0-9]/g, "").slice(0, length);
}

export function pem(seed = "a") {
  const edge = (word: string) => `-----${word} RSA PRIVATE KEY-----`;
  const body = [0, 1, 2, 3, 4, 5].map((line) => noise(64, seed + line));
  return { begin: edge("BEGIN"), body: [...body, `${noise(10, seed)}==`], end: edge("END") };
}

/** Runs a check on a real staged change. */
export async function run(id: string, before: Files, after: Files, { whole = true, excluded = false } = {}) {
  const repo = createRepo(before).stage(after);
  const files = parseDiff(repo.gitBytes("diff", "--cached"));
  const input: CheckInput = {
    files: excluded ? [] : files,
    excluded: excluded ? files : [],
    trees: null,
    signal: new AbortController().signal,
    async text(file, side) {
      const content = side === "old" ? before[file.oldPath] : after[file.path];
      return whole && typeof content === "string" ? content : null;
    },
    limited() {},
  };
  return (await builtinChecks.find((check) => check.id === id)?.run(input)) ?? [];
}
