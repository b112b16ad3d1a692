export {
  type DiffHunk,
  type DiffLine,
  type FileDiff,
  type NumberedLine,
  numberLines,
  pathOn,
  type Side,
} from "./model.js";
