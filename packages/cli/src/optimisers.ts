// V8 is tuned for long runs. In a short one its optimisers cost more than they save, above all on a grammar,
// and a collection frees nothing that matters.
const FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up", "incremental-marking", "turbo-inlining"];
const SHORT_RUN_MS = 1000;
// V8 complains on stderr of a flag that it has dropped, so a newer one is left alone.
const NEWEST_V8 = 13;
let held = false;

/** Call it late: V8 refuses bytecode that was made under other flags, that of Node's own modules included. */
export function holdOptimisers(): void {
  if (held || Number.parseInt(process.versions.v8, 10) > NEWEST_V8) return;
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

function switchAll(prefix: string): void {
  require("node:v8").setFlagsFromString(FLAGS.map((flag) => prefix + flag).join(" "));
}
