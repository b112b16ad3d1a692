export { decodeBytes, decodeDocument, decodeSource, encodeBytes, utf16Order } from "./bytes.js";
export type {
  Change,
  ChangeSpec,
  FileSource,
  SearchHit,
  SearchOptions,
  SearchResult,
  Tree,
  TreeEntry,
} from "./change.js";
export { groupBy, isRecord } from "./collections.js";
export { applyHunks } from "./diff/apply.js";
export { formatDiff } from "./diff/format.js";
export {
  type DiffHunk,
  type DiffLine,
  type FileDiff,
  type NumberedLine,
  numberAll,
  numberLines,
  pathOn,
  type Side,
} from "./diff/model.js";
export { parseDiff } from "./diff/parse.js";
export { siftForSecrets } from "./diff/sift.js";
export {
  type ErrorCode,
  type ErrorInfo,
  isVetdiffError,
  systemCode,
  throwIfAborted,
  toVetdiffError,
  VetdiffError,
} from "./errors.js";
export { pathMatcher } from "./globs.js";
export { hashOf } from "./hash.js";
export { type Anchor, anchorQuote } from "./issues/anchor.js";
export { type Dismissal, findDismissal } from "./issues/dismissal.js";
export { fingerprintAt, fingerprintOfFile, withDistinctFingerprints } from "./issues/fingerprint.js";
export { fitReplacement, replacementHunk } from "./issues/fix.js";
export { type Mergeable, mergeIssues } from "./issues/merge.js";
export {
  CATEGORIES,
  type Category,
  type Drilldown,
  type Issue,
  isAtLeast,
  type Report,
  SEVERITIES,
  type Severity,
  type SuppressedIssue,
} from "./issues/model.js";
export { frameAround, linesAt, type Place, placeOf, type Source, type SourceLine } from "./issues/source.js";
export { compareIssues, computeVerdict } from "./issues/verdict.js";
export { memoize, memoizePair } from "./memoize.js";
export { folderOf, foldersAbove } from "./paths.js";
export type { Check, CheckFinding, CheckInput, SecretScanner, SecretSpan } from "./ports/check.js";
export type { Lens, Profile } from "./ports/lens.js";
export type { FunctionSpec, Message, Model, ModelReply, ModelRequest, ToolCall } from "./ports/model.js";
export type { Batch, Worker, WorkOptions, WorkQueue } from "./ports/queue.js";
export type { Rules } from "./ports/rules.js";
export {
  type Capture,
  type FileVersion,
  type Head,
  type PathDifference,
  type SnapshotStore,
  UNRECORDED,
} from "./ports/snapshots.js";
export type { ReviewCache, ReviewStore } from "./ports/store.js";
export { type HeldLane, type LaneStore, queueOver } from "./queue.js";
export type {
  FileCoverage,
  Preview,
  Review,
  ReviewEvent,
  ReviewPlan,
  SavedReview,
  Usage,
  Verdict,
} from "./review.js";
export { type LineEdit, reverseEdit, spliceLines, splitByteLines } from "./splice.js";
export { numberOf, withChecksum, withoutChecksum } from "./stored.js";
export { formatBytes, makeVisible, plural, splitLines, withoutCr } from "./text.js";
export type {
  AppliedPatch,
  ChangedFile,
  Changes,
  Decision,
  Feedback,
  HunkIssue,
  JournalStep,
  PendingHunk,
  Rejection,
  Snapshot,
  Verification,
} from "./turn.js";
