export { parseLens, parseProfile } from "./parse.js";
export { selectLenses } from "./select.js";
export { DEFAULT_SYSTEM_PROMPT } from "./system-prompt.js";
