import type { Repository } from "@vetdiff/git-adapters";
import type { TurnPorts } from "@vetdiff/hunk-review";
import { createRedact } from "../redact.js";
import { inRepository, type ProjectOptions, type Workspace } from "../workspace.js";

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

export function inTurn<T>(
  options: TurnOptions,
  work: (ports: TurnPorts, workspace: Workspace) => Promise<T>,
): Promise<T> {
  return inRepository(options, async (workspace) =>
    work(await turnPorts(workspace.repository, options), workspace),
  );
}
