// What vetdiff's own packages share. Not an API.
export { decodeDocument, utf16Order } from "./bytes.js";
export { groupBy, isRecord } from "./collections.js";
export { numberAll } from "./diff/model.js";
export { siftForSecrets } from "./diff/sift.js";
export { systemCode, throwIfAborted, toVetdiffError } from "./errors.js";
export { pathMatcher } from "./globs.js";
export { hashOf } from "./hash.js";
export { type Anchor, anchorQuote } from "./issues/anchor.js";
export { fingerprintAt, fingerprintOfFile, withDistinctFingerprints } from "./issues/fingerprint.js";
export { fitReplacement, replacementHunk } from "./issues/fix.js";
export { frameAround, linesAt, type Place, placeOf, type Source, type SourceLine } from "./issues/source.js";
export { compareIssues } from "./issues/verdict.js";
export { memoize, memoizePair } from "./memoize.js";
export { folderOf, foldersAbove } from "./paths.js";
export { type HeldLane, type LaneStore, queueOver } from "./queue.js";
export { reverseEdit, splitByteLines } from "./splice.js";
export { numberOf, withChecksum, withoutChecksum } from "./stored.js";
export { formatBytes, plural, splitLines, withoutCr } from "./text.js";
