const AGENTS = ["claude-code", "codex", "cursor", "gemini"];

/**
 * Whether an agent's hook is what runs. To an agent, exit 2 erases the prompt or keeps it from stopping, so
 * this must be known even when the arguments do not parse.
 */
export function isAgentHook(args: readonly string[]): boolean {
  // Completion is handed the words of any command, and runs none.
  if (args[0] === "completion") return false;
  const at = args.findIndex((arg, index) => arg === "hook" && args[index + 1] === "run");
  return at !== -1 && args.slice(at + 2).some((arg) => AGENTS.includes(arg));
}

/** Tells the person of a fault that left no answer, in a form that each of the agents accepts. */
export function faultAnswer(fault: string): { stdout: string; stderr: string } {
  const systemMessage = `vetdiff's hook failed, so this turn is not reviewed: ${fault}`;
  return { stdout: `${JSON.stringify({ systemMessage })}\n`, stderr: `${systemMessage}\n` };
}
