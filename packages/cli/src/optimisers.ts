// In a short run V8's optimisers cost more than they save, above all on a grammar, and a
// collection frees nothing that matters.
const FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up", "incremental-marking", "turbofan"];
const SHORT_RUN_MS = 500;

let held = false;

/** Call it late: V8 refuses bytecode that was made under other flags, that of Node's own modules included. */
export function holdOptimisers(): void {
  if (held) return;
  setFlags("--no-");
  held = true;
  setTimeout(releaseOptimisers, SHORT_RUN_MS).unref();
}

export function releaseOptimisers(): void {
  if (held) setFlags("--");
  held = false;
}

/** Runs `work` under the usual flags, so that it can use kept bytecode. */
export function withOptimisers<T>(work: () => T): T {
  if (!held) return work();
  setFlags("--");
  try {
    return work();
  } finally {
    setFlags("--no-");
  }
}

function setFlags(prefix: string): void {
  require("node:v8").setFlagsFromString(FLAGS.map((flag) => prefix + flag).join(" "));
}
