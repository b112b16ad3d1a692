import {
  type Connection,
  type HostOverrides,
  readSetup,
  type Setup,
  serverRules,
  type Workspace,
} from "@vetdiff/sdk/internal";
import type { GateOptions } from "./model.js";

/** The rules of a server's gate. None of it comes from what is pushed. */
export interface ServerSetup {
  setup: Setup;
  /** The text of the server's own `AGENTS.md` and `CLAUDE.md`. */
  instructions: Record<string, string>;
}

const MAX_DIFF_BYTES = 800 * 1024;

export async function readServerSetup(
  { project }: Workspace,
  options: GateOptions,
): Promise<ServerSetup & { connection: Connection }> {
  const { files, instructions } = await serverRules(project);
  const { setup, connection } = await readSetup(project, options, {
    files,
    defaults: { maxDiffBytes: MAX_DIFF_BYTES },
  });
  return { setup, instructions, connection };
}

export function overridesOf(
  { setup, instructions }: ServerSetup,
  connection: Connection | null,
): HostOverrides {
  const read = async (path: string) =>
    Object.hasOwn(instructions, path) ? Buffer.from(instructions[path] ?? "") : null;
  return {
    kept: { setup, connection, instructions: () => ({ read }) },
    isPublic: true,
    distrustMarkers: true,
  };
}
