import type { Change, ChangeSpec } from "@vetdiff/core";
import { onCleanUp, type Repo } from "@vetdiff/testkit";
import { type ChangeOptions, openRepository, type Repository } from "../src/index.js";

interface Where {
  cwd?: string;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

export async function open(repo: Repo, { cwd = repo.dir, env, signal }: Where = {}): Promise<Repository> {
  const repository = await openRepository({ cwd, env: { ...repo.env, ...env }, signal });
  onCleanUp(() => repository.close());
  return repository;
}

export async function changeOf(
  repo: Repo,
  spec: ChangeSpec | "staged" | "unstaged" | "all",
  options: Where & ChangeOptions = {},
): Promise<Change> {
  return (await open(repo, options)).change(typeof spec === "string" ? { kind: spec } : spec, options);
}

/** Each file as its status, its path and its changed lines. */
export function outline({ files }: Change): string[] {
  return files.map(({ status, path, hunks, binary, unreadable }) => {
    const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => line.kind !== "context");
    const lines = changed.map((line) => `${line.kind === "added" ? "+" : "-"}${line.text}`);
    return [
      status,
      path,
      ...lines,
      ...(binary ? ["(binary)"] : []),
      ...(unreadable ? ["(unreadable)"] : []),
    ].join(" ");
  });
}

export async function textAt(change: Change, side: "old" | "new", path: string): Promise<string | null> {
  const bytes = await change.trees?.[side].read(path);
  return bytes ? Buffer.from(bytes).toString() : null;
}

export const long = (word: string) => Array.from({ length: 20 }, (_, n) => `${word} ${n}\n`).join("");
