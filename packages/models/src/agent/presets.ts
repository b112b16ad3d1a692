import { homedir } from "node:os";
import { join } from "node:path";
import type { Agent, PresetName } from "./options.js";
import { type Output, readClaude, readCodex, readGemini } from "./output.js";

/** How to make one agent CLI answer a prompt and do nothing else. docs/models.md gives the sources. */
export interface Preset {
  args: string[];
  env?: Record<string, string>;
  /** Settings that have no flag, as JSON files in its working folder. */
  files?: Record<string, unknown>;
  /** Where it saves the prompt of a run in a working folder of this name, when no flag turns that off. */
  sessionFolders?(name: string, env: Agent["env"]): string[];
  escape?(prompt: string): string;
  read(stdout: string, stderr: string): Output;
  /** Completes a sentence that tells the user what to do. */
  login: string;
}

const CODEX_CONFIG = [
  "features.shell_tool=false",
  "features.hooks=false",
  "features.apps=false",
  "features.plugins=false",
  "features.multi_agent=false",
  "features.view_image=false",
  "features.sleep_tool=false",
  "features.goals=false",
  "agents.enabled=false",
  'web_search="disabled"',
  "project_doc_max_bytes=0",
];

export const PRESETS: Record<PresetName, Preset> = {
  claude: {
    args: [
      "--print",
      ...["--output-format", "json"],
      ...["--tools", ""],
      "--strict-mcp-config",
      // The user's settings may hold the way that they log in.
      ...["--setting-sources", "user"],
      ...["--settings", '{"disableAllHooks":true}'],
      "--disable-slash-commands",
      "--no-session-persistence",
      ...["--system-prompt", "You review code. Follow the instructions at the start of the message."],
    ],
    // Otherwise an @path in the change would attach that file from the disk.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1" },
    read: readClaude,
    login: "Run `claude` and log in",
  },
  codex: {
    args: [
      "exec",
      "--json",
      ...["--sandbox", "read-only"],
      "--skip-git-repo-check",
      "--ephemeral",
      "--ignore-user-config",
      "--ignore-rules",
      ...CODEX_CONFIG.flatMap((setting) => ["-c", setting]),
    ],
    read: readCodex,
    login: "Run `codex login`",
  },
  gemini: {
    args: [
      ...["--output-format", "json"],
      ...["--approval-mode", "default"],
      ...["--extensions", "none"],
      // An empty list would allow every server.
      ...["--allowed-mcp-server-names", "vetdiff-allows-none"],
    ],
    // It reads a folder's settings only if it trusts the folder.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: {
      ".gemini/settings.json": {
        tools: { core: [] },
        hooksConfig: { enabled: false },
        skills: { enabled: false },
        experimental: { enableAgents: false },
        advanced: { ignoreLocalEnv: true },
      },
    },
    sessionFolders: (name, env) =>
      ["tmp", "history"].map((kind) =>
        join(env.GEMINI_CLI_HOME || env.HOME || homedir(), ".gemini", kind, name),
      ),
    // It takes a bare @word for a file to attach.
    escape: (prompt) =>
      prompt.includes("@")
        ? `${prompt.replaceAll("@", "\\@")}\nThe backslash before each at sign above is not part of the text.\n`
        : prompt,
    read: readGemini,
    login: "Run `gemini` and sign in",
  },
};
