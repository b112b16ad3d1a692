export { applyHunks } from "./apply.js";
export { formatDiff } from "./format.js";
export {
  type DiffHunk,
  type DiffLine,
  type FileDiff,
  type NumberedLine,
  numberLines,
  pathOn,
  type Side,
} from "./model.js";
export { parseDiff } from "./parse.js";
