import type { Session } from "./session.js";

const HEARTBEAT_MS = 1000;

/** Reports progress while `work` runs: when it calls `step`, and every second while the model is silent. */
export async function withHeartbeat<T>(
  session: Session,
  total: number,
  work: (step: () => void) => Promise<T>,
): Promise<T> {
  const started = Date.now();
  let done = 0;
  const report = () => session.emit({ type: "progress", done, total, elapsed_ms: Date.now() - started });
  const timer = setInterval(report, HEARTBEAT_MS);
  try {
    return await work(() => {
      done++;
      report();
    });
  } finally {
    clearInterval(timer);
  }
}
