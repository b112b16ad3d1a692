import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/**
 * The median milliseconds of each command. They take turns, so that all of them meet the same load.
 * @template {string} K
 * @param {Record<K, { argv: string[], cwd?: string, exits?: number, input?: string, after?(): unknown }>} commands
 *   `after` is not timed.
 * @param {Record<string, string>} env
 * @returns {Promise<Record<K, number>>}
 */
export async function timeInTurns(commands, env, rounds = 15) {
  const entries = Object.entries(commands).map(([name, command]) => ({
    name,
    ...command,
    times: /** @type {number[]} */ ([]),
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, argv, cwd, exits = 0, input, after, times } of entries) {
      const start = performance.now();
      const child = spawn(argv[0] ?? "", argv.slice(1), {
        cwd,
        env,
        stdio: [input ? "pipe" : "ignore", "ignore", "ignore"],
      });
      child.stdin?.end(input);
      const [code] = await once(child, "exit");
      if (code !== exits) throw new Error(`${name} exited with ${code}, not ${exits}.`);
      times.push(performance.now() - start);
      await after?.();
    }
  }
  return /** @type {Record<K, number>} */ (
    Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]))
  );
}
