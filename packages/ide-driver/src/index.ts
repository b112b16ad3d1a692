export { applyCodeChanges, type IdeAction, undoLastAction } from "./actions.js";
export { actInIde, type CommandOptions, readRedactedTerminal, reviewInIde } from "./commands.js";
export { type ConnectOptions, connectIde, type IdeWindow } from "./connect.js";
export type { JournalledAction } from "./journalled.js";
export type { IdeOptions } from "./options.js";
export { findAgentPanel } from "./panel.js";
export type { IdeName, IdeOverrides, IdeProfile } from "./profiles.js";
export { readTerminal, type TerminalOptions, type TerminalState } from "./terminal.js";
