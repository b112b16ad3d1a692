import type { FileSource } from "../change.js";
import type { Dismissal } from "../issues/dismissal.js";

/** What the project's owner says about how to review. None of it is read from the change's own trees. */
export interface Rules {
  /** Replaces the built-in base prompt. */
  systemPrompt?: string;
  userContext?: string;
  dismissals?: readonly Dismissal[];
  /** Instructions for the files that match `paths`. */
  instructions?: readonly { paths: readonly string[]; text: string }[];
  /** Where `AGENTS.md` and `CLAUDE.md` are looked for. */
  files?: FileSource;
}
