export type { UiOptions, UiResult } from "./options.js";
export { runUi } from "./run-ui.js";
