// V8 is tuned for long runs. In a short one its optimisers cost more than they save, above all on a grammar,
// and a collection frees nothing that matters.
const FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up", "incremental-marking", "turbo-inlining"];
const SHORT_RUN_MS = 1000;
// V8 complains on stderr of a flag that it has dropped, so a newer one is left alone.
const V8 = Number.parseInt(process.versions.v8, 10);
const NEWEST_V8 = { flags: 13, smallYoungSpace: 11 };
let held = false;

/** Call it late: V8 refuses bytecode that was made under other flags, that of Node's own modules included. */
export function holdOptimisers(): void {
  if (held || V8 > NEWEST_V8.flags) return;
  switchAll("--no-");
  held = true;
  setTimeout(releaseOptimisers, SHORT_RUN_MS).unref();
}

export function releaseOptimisers(): void {
  if (held) switchAll("--");
  held = false;
}

/** Runs `work` under the usual flags, so that it can use kept bytecode. */
export function withOptimisers<T>(work: () => T): T {
  if (!held) return work();
  switchAll("--");
  try {
    return work();
  } finally {
    switchAll("--no-");
  }
}

/**
 * The space for new objects starts at 1 MB and doubles as they survive, and each collection on the way brings
 * a full one nearer. Its size cannot be set once Node runs, but its step can, and 2.5 MB of survivors take it.
 */
export function growYoungSpace(): void {
  if (V8 > NEWEST_V8.smallYoungSpace) return;
  setFlags("--semi-space-growth-factor=16");
  Array.from({ length: 40 }, () => new Array(8000));
  setFlags("--semi-space-growth-factor=2");
}

function switchAll(prefix: string): void {
  setFlags(FLAGS.map((flag) => prefix + flag).join(" "));
}

function setFlags(flags: string): void {
  require("node:v8").setFlagsFromString(flags);
}
