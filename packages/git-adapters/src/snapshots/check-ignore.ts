import {
  type GitContext,
  type GitProcess,
  gitError,
  inputOf,
  recordsOf,
  startGit,
  tryGit,
} from "../runner.js";

const ARGS = ["check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index"];
const BULK = 1000;
const FIELDS = 4;
const PATTERN = 2;

/** One `git check-ignore` process, asked one batch at a time. It knows nothing of what is tracked. */
export class CheckIgnore {
  private process: GitProcess | undefined;

  constructor(private readonly context: GitContext) {}

  /** For each path, whether a rule ignores it or a folder above it. */
  async ask(paths: readonly string[]): Promise<boolean[]> {
    if (!paths.length) return [];
    // The "./" keeps a leading colon from being read as magic.
    const names = paths.map((path) => `./${path}`);
    if (names.length > BULK) return this.askOnce(names);
    const { child, ended } = this.start();
    const answers: boolean[] = [];
    let field = 0;
    let first: number | undefined;
    return new Promise((resolve, reject) => {
      const read = (chunk: Buffer) => {
        for (const byte of chunk) {
          first ??= byte;
          if (byte !== 0) continue;
          // No pattern matched, or one that starts with "!".
          if (field++ % FIELDS === PATTERN) answers.push(first !== 0 && first !== 33);
          first = undefined;
        }
        if (field < paths.length * FIELDS) return;
        child.stdout.off("data", read);
        resolve(answers);
      };
      child.stdout.on("data", read);
      ended.then((result) => reject(gitError(ARGS, result)), reject);
      child.stdin.write(inputOf(names));
    });
  }

  start(): GitProcess {
    if (this.process) return this.process;
    this.process = startGit({ ...this.context, env: { ...this.context.env, GIT_FLUSH: "1" } }, ARGS);
    // A failure matters only to whoever asks.
    this.process.ended.catch(() => {});
    return this.process;
  }

  /** A process that waits for more flushes after every path, which is slow for many. */
  private async askOnce(names: string[]): Promise<boolean[]> {
    const args = ["check-ignore", "--stdin", "-z", "--no-index"];
    const result = await tryGit(this.context, args, { env: { GIT_FLUSH: "0" }, input: inputOf(names) });
    if (result.code !== 0 && result.code !== 1) throw gitError(args, result);
    const ignored = new Set(recordsOf(result.stdout));
    return names.map((name) => ignored.has(name));
  }

  async close(): Promise<void> {
    this.process?.child.stdin.end();
    await Promise.allSettled([this.process?.ended]);
  }
}
