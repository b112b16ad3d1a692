import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Script } from "node:vm";
import { crc32 } from "node:zlib";

const COMMAND = /^(?:-h|--help|-V|--version|snapshot|changes|accept|reject|apply|verify|undo|redo)$/;
// The bytecode covers only the functions that have run. A run adds its own when it has loaded something new,
// such as a grammar or the model's client, and otherwise now and then.
const REFRESH_CHANCE = 0.05;

export interface CodeCache {
  bytecode: Buffer | undefined;
  /** `loaded` names the modules that this run asked for. */
  update(script: Script, loaded: Iterable<string>): void;
}

/** Each family of commands has its own bytecode, so that `--help` does not load a review's. */
export function familyOf(args: readonly string[]): string {
  if (args[0] === "hook" && args[1] === "run" && !args[2]?.startsWith("pre-")) return "agent";
  if (args[0] === "hook" && args[2] === "pre-commit") return args[1] === "run" ? "commit" : "review";
  const word = args.find((arg) => COMMAND.test(arg));
  if (word !== undefined) return word.startsWith("-") ? "help" : "turn";
  return args.includes("--local") ? "local" : "review";
}

/**
 * Keeps a bundle's bytecode in `folder`, or in the user's cache folder when that cannot be written.
 * A failure only costs the speed-up.
 */
export function openCodeCache(
  bundle: string,
  folder: string,
  name: string,
  env: Record<string, string | undefined>,
): CodeCache {
  const home = env.XDG_CACHE_HOME || env.LOCALAPPDATA || (env.HOME && join(env.HOME, ".cache"));
  const paths = [join(folder, name), ...(home ? [join(home, "vetdiff", name)] : [])];
  // V8 checks only the length of the source, so the stamp has to tell one build from another.
  const { size, mtimeMs, ctimeMs } = statSync(bundle);
  const stamp = Buffer.from(JSON.stringify([bundle, size, mtimeMs, ctimeMs, process.version, process.arch]));

  let bytecode: Buffer | undefined;
  let known: string[] = [];
  // The user's own first, since it is there only if the other could not be brought up to date.
  for (const path of paths.toReversed()) {
    const stored = bytecode ? undefined : attempt(() => readFileSync(path));
    if (!stored?.subarray(0, stamp.length).equals(stamp)) continue;
    const end = stored.indexOf("\n", stamp.length);
    const [checksum, ...names] = stored.toString("latin1", stamp.length, end).match(/\S+/g) ?? [];
    // V8 trusts the bytes, and crashes on damaged ones.
    if (Number(checksum) !== crc32(stored.subarray(end + 1))) continue;
    [bytecode, known] = [stored.subarray(end + 1), names];
  }
  return {
    bytecode,
    update(script, loaded) {
      const all = new Set([...known, ...loaded]);
      const isCurrent = bytecode && !script.cachedDataRejected && all.size === known.length;
      if (isCurrent && Math.random() > REFRESH_CHANCE) return;
      const content = () => {
        const made = script.createCachedData();
        const line = [crc32(made), ...all].join(" ");
        // V8 would copy bytecode that does not start at a multiple of 8.
        const padding = " ".repeat(7 - ((stamp.length + line.length) % 8));
        return Buffer.concat([stamp, Buffer.from(`${line}${padding}\n`), made]);
      };
      paths.some((path) => attempt(() => write(path, content)));
    },
  };
}

/** No flush: the checksum turns a file that a crash left short into a miss. */
function write(path: string, content: () => Buffer): true {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, content(), { flag: "wx", mode: 0o644 });
  renameSync(draft, path);
  return true;
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
