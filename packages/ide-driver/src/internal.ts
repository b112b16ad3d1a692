// For vetdiff's own command. Anything here may change in any release.

export { actInIde, type CommandOptions, readRedactedTerminal, reviewInIde } from "./commands.js";
export type { JournalledAction } from "./journalled.js";
