export { parseLens, parseProfile } from "./catalog/parse.js";
export { selectLenses } from "./catalog/select.js";
export { DEFAULT_SYSTEM_PROMPT } from "./catalog/system-prompt.js";
export { REPORT_ISSUES } from "./prompt/answer-format.js";
export { promptPath, toolResult, unescapeTags } from "./prompt/escape.js";
export { type Briefing, buildMessages, type Subject } from "./prompt/messages.js";
export { type FilePart, renderLine, renderPart } from "./prompt/render-diff.js";
export {
  drilldownTask,
  placementTask,
  refutationTask,
  reviewTask,
  secondPassTask,
  type Task,
} from "./prompt/tasks.js";
export { TOOLS } from "./prompt/tools.js";
