import { join } from "node:path";
import { fieldsOf, isRecord, withoutBom } from "@vetdiff/utils";
import type { AgentName } from "../agents/protocols.js";
import type { JsonPath, JsonText } from "./json-edit.js";
import { conflict, OWN_FOLDER, readText, type Site } from "./site.js";
import { editUserFile } from "./user-file.js";

interface Tool {
  file: string;
  /** What each event's entry has beside its command. */
  events: Record<string, object>;
  note: string;
}

const IN_SECONDS = { UserPromptSubmit: { timeout: 60 }, Stop: { timeout: 600 } };
const TOOLS: Record<AgentName, Tool> = {
  "claude-code": {
    file: ".claude/settings.local.json",
    events: IN_SECONDS,
    note: "Restart a session that is open, so that it reads the hook.",
  },
  codex: {
    file: ".codex/hooks.json",
    events: IN_SECONDS,
    note: "Codex skips the hook until you trust it: open /hooks there.",
  },
  cursor: {
    file: ".cursor/hooks.json",
    // Our own cap on rounds ends the loop and tells the person, so Cursor's must never come first.
    events: {
      beforeSubmitPrompt: { timeout: 60 },
      postToolUse: { timeout: 60 },
      stop: { timeout: 600, loop_limit: 50 },
    },
    note: "Cursor runs a project's hooks only in a trusted workspace.",
  },
  gemini: {
    file: ".gemini/settings.json",
    events: { BeforeAgent: { timeout: 60_000 }, AfterAgent: { timeout: 600_000 } },
    note: "Gemini CLI may keep your key's variable from hooks. Put the key in .env in vetdiff's config folder.",
  },
};

export async function connectAgent(site: Site<AgentName>): Promise<void> {
  const { name } = site;
  const { file, events, note } = TOOLS[name];
  const command = commandOf(name);
  await editSettings(site, (json) => {
    if (entriesOf(json).some((entry) => !isOurs(name, entry.command) && isByHand(name, entry.command))) {
      throw conflict(
        `${file} already has a hook of your own that runs "hook run ${name}".`,
        "Keep it, or remove it and run this again.",
      );
    }
    removeEntries(json, (found) => isOurs(name, found) && found !== command);
    if (name === "cursor" && json.get(["version"]) === undefined) json.add([], 1, "version");
    if (json.get(["hooks"]) === undefined) json.add([], {}, "hooks");
    for (const [event, fields] of Object.entries(events)) {
      if (entriesOf(json).some((entry) => entry.path[1] === event && entry.command === command)) continue;
      const entry =
        name === "cursor" ? { command, ...fields } : { hooks: [{ type: "command", command, ...fields }] };
      if (json.get(["hooks", event]) === undefined) json.add(["hooks"], [entry], event);
      else json.add(["hooks", event], entry);
    }
  });
  site.note(note);
  if (await site.repository.isTracked(file))
    site.note(
      `${file} can be committed: its new entries do nothing in a clone that has not installed the hook.`,
    );
}

export async function disconnectAgent(site: Site<AgentName>): Promise<void> {
  if (!isOurs(site.name, readText(settingsPath(site)) ?? "")) return;
  await editSettings(site, (json) => removeEntries(json, (command) => isOurs(site.name, command)));
}

/** Why the tool would not reach the launcher, or null. */
export async function whyAgentDisconnected(site: Site<AgentName>): Promise<string | null> {
  const { file, events } = TOOLS[site.name];
  const json = await openJson(file, withoutBom(readText(settingsPath(site)) ?? ""));
  const ours = entriesOf(json).filter(({ command }) => isOurs(site.name, command));
  const missing = Object.keys(events).filter((event) => !ours.some(({ path }) => path[1] === event));
  if (missing.length > 0) return `${file} does not run it at ${missing.join(" or ")}`;
  return json.get(["disableAllHooks"]) === true ? `${file} sets disableAllHooks` : null;
}

/** The same on every machine. The words after the script only label it, for people and for the hook itself. */
function commandOf(name: AgentName): string {
  // Claude Code runs a hook wherever the agent has gone, which may be a submodule or no repository.
  const git = name === "claude-code" ? `git -C "\${CLAUDE_PROJECT_DIR:-.}"` : "git";
  const launcher = `$(${git} rev-parse --path-format=absolute --git-common-dir 2>/dev/null)/${OWN_FOLDER}/${name}`;
  return `sh -c 'set -- "${launcher}"; [ -f "$1" ] && sh "$1" || echo "{}"' vetdiff hook run ${name}`;
}

function isOurs(name: AgentName, text: string): boolean {
  return text.includes(`${OWN_FOLDER}/${name}`);
}

function isByHand(name: AgentName, command: string): boolean {
  return /vetdiff|ai-review/.test(command) && command.includes(`hook run ${name}`);
}

function settingsPath({ repository, name }: Site<AgentName>): string {
  return join(repository.root ?? repository.gitDir, TOOLS[name].file);
}

async function openJson(origin: string, text: string): Promise<JsonText> {
  const { JsonText } = await import("./json-edit.js");
  return new JsonText(origin, text.trim() === "" ? "{}\n" : text);
}

function editSettings(site: Site<AgentName>, change: (json: JsonText) => void): Promise<void> {
  const edit = async (text: string) => {
    const json = await openJson(TOOLS[site.name].file, text);
    change(json);
    return json.text;
  };
  return editUserFile(site, settingsPath(site), edit, (text) => isOurs(site.name, text));
}

/** Every command in the settings, in Cursor's flat shape or the others' nested one. */
function entriesOf(json: JsonText): { path: JsonPath; command: string }[] {
  const within = (list: unknown, path: JsonPath): ReturnType<typeof entriesOf> =>
    (Array.isArray(list) ? list : []).flatMap((entry: unknown, index) => {
      if (!isRecord(entry)) return [];
      const { command, hooks } = entry;
      return typeof command === "string"
        ? [{ path: [...path, index], command }]
        : within(hooks, [...path, index, "hooks"]);
    });
  const events = json.get(["hooks"]);
  return Object.entries(fieldsOf(events)).flatMap(([event, list]) => within(list, ["hooks", event]));
}

/** Removes the last first, so that earlier indexes stay valid. A parent that is left empty is removed too. */
function removeEntries(json: JsonText, shouldRemove: (command: string) => boolean): void {
  for (const entry of entriesOf(json).reverse()) {
    if (!shouldRemove(entry.command)) continue;
    const holdsMore = (path: JsonPath) => path.length !== 3 && Object.keys(json.get(path) ?? {}).length > 1;
    let { path } = entry;
    while (path.length > 1 && !holdsMore(path.slice(0, -1))) path = path.slice(0, -1);
    json.remove(path);
  }
}
