import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Head, TurnStart } from "@vetdiff/core";
import type { GitProject } from "@vetdiff/sdk";
import { isInside } from "../paths.js";
import type { HookCall } from "./hook-call.js";
import { type AgentRecord, readRecord, recordPath } from "./record.js";

/** Whether a worktree that was added during a turn is to be reviewed as that turn's work. */
export function isOwnWorktree(
  { agent, event }: HookCall,
  record: AgentRecord,
  { repository }: GitProject,
): boolean {
  const path = recordPath(repository.gitDir, agent, event.session);
  // A prompt there has opened a turn of its own.
  if (readRecord(path)?.settled === false) return false;
  const hasOtherConversation = existsSync(dirname(path));
  const wasThere = (folder: string) => isInside(repository.root ?? "", folder);
  return !hasOtherConversation || (record.folders ?? []).some(wasThere);
}

/** The turn's start, as it applies to a new worktree. `home` is HEAD now, where the prompt was given. */
export function startOfWorktree(start: TurnStart, home: Head): TurnStart {
  const { refs = {} } = start.histories[""] ?? {};
  // What the agent has merged back is reviewed there, and must not be handed back twice.
  const known = home.commit ? { ...refs, merged: home.commit } : refs;
  return {
    ...start,
    histories: { "": { heads: [], refs: known, checkout: "" } },
    ignored: [],
    ignoredRules: {},
  };
}
