import { VetdiffError } from "@vetdiff/core";
import type { TurnPorts } from "@vetdiff/hunk-review";
import {
  createRedact,
  type Project,
  type ProjectOptions,
  type ReviewOptions,
  turnPorts,
  withProject,
  withTurn,
} from "@vetdiff/sdk";
import { planApply, planUndo, pressAll } from "./actions.js";
import { connectIde, type IdeWindow } from "./connect.js";
import { type ConnectOptions, isLoopback, parseEndpoint } from "./endpoint.js";
import { type JournalledAction, pressAllJournalled, repositoryPath } from "./journalled.js";
import { readOverrides } from "./overrides-file.js";
import type { TerminalState } from "./page/read-xterm.js";
import { findAgentPanel, openPanel, type Panel } from "./panel.js";
import { overlap, pathWithin } from "./paths.js";
import { type Reviewed, requireSnapshot, reviewEdits } from "./review-edits.js";
import { readTerminal, type TerminalOptions } from "./terminal.js";

export interface CommandOptions extends ProjectOptions, Omit<ConnectOptions, "overrides"> {
  /** A file of overrides, in place of the user's `ide.json`. */
  selectors?: string;
  pattern?: string;
}

/** Applies or undoes, through the journal when the window shows this repository or does not say. */
export function actInIde(action: "apply" | "undo", options: CommandOptions): Promise<JournalledAction> {
  return withProject(withoutSignal(options), (project) =>
    inPanel(project, options, async (panel) => {
      const { repository } = project;
      const elsewhere = repository?.root && panel.folder !== null && !overlap(repository.root, panel.folder);
      if (elsewhere && options.window === undefined) {
        throw wrongWindow(
          panel,
          "Run this in that folder, or name the window with --window to act with no journal.",
        );
      }
      const plan = await (action === "apply" ? planApply(panel, options.pattern) : planUndo(panel));
      if (repository?.root && !elsewhere && isLoopback(parseEndpoint(options.cdp)))
        return pressAllJournalled(await turnPorts(repository, {}), panel, plan, action);
      const notices = [
        "The window's files are not in a repository here, so `vetdiff undo` cannot take this back.",
      ];
      return { ...(await pressAll(panel, plan)), changed: [], journalled: false, notices };
    }),
  );
}

export function reviewInIde(options: CommandOptions, how: ReviewOptions): Promise<Reviewed> {
  return withTurn(withoutSignal(options), async (ports, project) => {
    await requireSnapshot(ports);
    return inPanel(project, options, async (panel) => {
      if (!(await showsRepository(ports, panel, options)))
        throw wrongWindow(
          panel,
          "Open this repository in an IDE on this machine, or choose a window with --window.",
        );
      return reviewEdits(ports, panel, options.pattern, how);
    });
  });
}

/** The terminal with its secrets replaced, to be printed. */
export function readRedactedTerminal(
  options: CommandOptions & Pick<TerminalOptions, "wait">,
): Promise<TerminalState> {
  return withProject(options, (project) =>
    inWindow(project, options, async ({ page }, settled) => {
      const state = await readTerminal(page, { ...settled, wait: options.wait });
      const redact = createRedact();
      const command = state.command && (await redact(state.command, ""));
      return { ...state, lastOutput: await redact(state.lastOutput, ""), command };
    }),
  );
}

async function inWindow<T>(
  project: Project,
  options: CommandOptions,
  work: (window: IdeWindow, options: ConnectOptions) => Promise<T>,
): Promise<T> {
  const settled = {
    ...options,
    cwd: project.cwd,
    overrides: await readOverrides(project, options.selectors),
  };
  const window = await connectIde(settled);
  try {
    return await work(window, settled);
  } finally {
    await window.disconnect();
  }
}

function inPanel<T>(
  project: Project,
  options: CommandOptions,
  work: (panel: Panel) => Promise<T>,
): Promise<T> {
  return inWindow(project, options, async ({ page }, settled) =>
    work(await openPanel(await findAgentPanel(page, settled), settled)),
  );
}

/** What was pressed must reach the journal even after Ctrl-C, so git is not given the signal. */
function withoutSignal({ cwd, env }: ProjectOptions): ProjectOptions {
  return { cwd, env };
}

/** By its folder, or else by the paths of its edits. */
async function showsRepository(
  { store }: TurnPorts,
  panel: Panel,
  options: CommandOptions,
): Promise<boolean> {
  if (!isLoopback(parseEndpoint(options.cdp))) return false;
  if (panel.folder !== null && pathWithin(store.root, panel.folder) !== null) return true;
  if (panel.folder !== null && !overlap(store.root, panel.folder)) return false;
  const { files } = await planApply(panel, options.pattern);
  return files.length > 0 && files.every((file) => repositoryPath(store.root, panel, file) !== null);
}

function wrongWindow({ folder }: Panel, hint: string): VetdiffError {
  const shows =
    folder === null ? "does not say that it shows this repository" : `shows ${folder}, not this repository`;
  return new VetdiffError("IDE_WRONG_FOLDER", `The IDE's window ${shows}, so nothing was pressed.`, { hint });
}
