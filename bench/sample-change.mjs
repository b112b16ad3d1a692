import { execFileSync } from "node:child_process";
import { createRepo } from "@vetdiff/testkit";

const pathOf = (/** @type {number} */ n) => `src/area-${Math.floor(n / 50)}/module-${n}.ts`;

/**
 * A TypeScript file of 45 lines. The edited one differs in 10 of them.
 * @param {number} n
 * @param {boolean} edited
 */
function moduleText(n, edited) {
  const steps = [0, 1, 2, 3, 4].map((step) =>
    [
      `export function step${n}x${step}(order: Order${n}): number {`,
      `  const base = order.price * order.count + ${step};`,
      edited ? `  const tax = base * 0.2${step};` : `  const tax = base * 0.1${step};`,
      edited ? "  if (base <= 0) return tax;" : "  if (base < 0) return 0;",
      "  const total = base + tax;",
      "  return Math.round(total);",
      "}",
      "",
    ].join("\n"),
  );
  return [`export interface Order${n} {`, "  price: number;", "  count: number;", "}", "", ...steps].join(
    "\n",
  );
}

/**
 * A repository of `total` such files, with the first `changed` of them edited and staged. With `renamed`,
 * each edit also renames a function, which sends the checks looking for its users.
 * @param {{ changed: number, total?: number, renamed?: boolean }} options
 */
export function sampleChange({ changed, total = changed, renamed = false }) {
  const repo = createRepo();
  const entries = Array.from({ length: total }, (_, n) => {
    const text = moduleText(n, false);
    return `M 100644 inline ${pathOf(n)}\ndata ${text.length}\n${text}\n`;
  });
  const input = `commit refs/heads/main\ncommitter Bench <bench@example.invalid> 0 +0000\ndata 0\n${entries.join("")}`;
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.dir, env: repo.env, input });
  repo.git("reset", "-q", "--hard");
  const edit = (/** @type {number} */ n) =>
    moduleText(n, true).replace(`step${n}x0`, renamed ? `first${n}` : "$&");
  return repo.stage(Object.fromEntries(Array.from({ length: changed }, (_, n) => [pathOf(n), edit(n)])));
}
