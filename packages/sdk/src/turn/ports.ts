import type { Repository } from "@vetdiff/git-adapters";
import type { TurnPorts } from "@vetdiff/hunk-review";
import { createRedact } from "../redact.js";
import { inRepository, type ProjectOptions, type Workspace } from "../workspace.js";
import { redactProse } from "./redact-names.js";

export interface TurnOptions extends ProjectOptions {
  /** Told how many files have been read, when reading the working tree takes long. */
  onProgress?(done: number, total: number): void;
}

export async function turnPorts(
  repository: Repository,
  { signal, onProgress }: TurnOptions,
): Promise<TurnPorts> {
  return {
    store: await repository.snapshots(),
    redact: createRedact(),
    currentFolder: repository.prefix,
    signal,
    onProgress,
  };
}

/** What `work` returns or throws comes back with the secrets in its sentences redacted. */
export function inTurn<T>(
  options: TurnOptions,
  work: (ports: TurnPorts, workspace: Workspace) => Promise<T>,
): Promise<T> {
  return redactProse(
    inRepository(options, async (workspace) =>
      work(await turnPorts(workspace.repository, options), workspace),
    ),
  );
}
