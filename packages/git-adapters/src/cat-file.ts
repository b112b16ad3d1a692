import { type GitContext, type GitProcess, gitError, startGit } from "./runner.js";

export interface GitObject {
  id: string;
  type: string;
  size: number;
  /** Empty when only `info` was asked for. */
  content: Buffer;
}

interface Request {
  command: "info" | "contents";
  name: string;
  resolve(object: GitObject | null): void;
  reject(error: unknown): void;
}

/** One `git cat-file` process, started by the first request. Requests do not wait for each other. */
export class CatFile {
  private process: GitProcess | null = null;
  private readonly pending = new Set<Request>();

  constructor(private readonly context: GitContext) {}

  /** Null when the name, which may be any revision, gives no object. */
  get(command: Request["command"], name: string): Promise<GitObject | null> {
    if (/[\0\r\n]/.test(name)) return Promise.resolve(null);
    return new Promise((resolve, reject) => this.send({ command, name, resolve, reject }));
  }

  private start(): GitProcess {
    if (this.process) return this.process;
    const process = startGit(this.context, ["cat-file", "--batch-command"]);
    process.child.stdout?.on(
      "data",
      answerReader(
        () => this.pending.values().next().value?.command === "contents",
        (object) => this.next()?.resolve(object),
      ),
    );
    process.ended.then(
      (result) => this.recover(gitError(["cat-file"], result)),
      (error) => this.recover(error),
    );
    this.process = process;
    return process;
  }

  /** Resolves when the process has gone, which the context's signal brings about. */
  async ended(): Promise<void> {
    await Promise.allSettled([this.process?.ended]);
  }

  private send(request: Request): void {
    try {
      this.start().child.stdin.write(`${request.command} ${request.name}\n`);
      this.pending.add(request);
    } catch (error) {
      request.reject(error);
    }
  }

  private next(): Request | undefined {
    const [request] = this.pending;
    if (request) this.pending.delete(request);
    return request;
  }

  /** Git dies on a corrupt object. That fails one request, and the others go to a new process. */
  private recover(error: unknown): void {
    this.process = null;
    this.next()?.reject(error);
    const others = [...this.pending];
    this.pending.clear();
    for (const request of others) this.send(request);
  }
}

/** Turns chunks of output into answers: a header line, then with `hasContent` the bytes and an LF. */
function answerReader(
  hasContent: () => boolean,
  answer: (object: GitObject | null) => void,
): (chunk: Buffer) => void {
  let header = "";
  let object: GitObject | null = null;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      if (object) {
        const count = Math.min(chunk.length - at, object.size + 1 - filled);
        if (filled < object.size) chunk.copy(object.content, filled, at, at + count);
        at += count;
        filled += count;
        if (filled <= object.size) return;
        answer(object);
        object = null;
        continue;
      }
      const end = chunk.indexOf(10, at);
      header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
      if (end < 0) return;
      at = end + 1;
      const [, id, type, size] = /^([0-9a-f]+) ([a-z]+) (\d+)$/.exec(header) ?? [];
      header = "";
      filled = 0;
      if (!id || !type) answer(null);
      else if (hasContent())
        object = { id, type, size: Number(size), content: Buffer.allocUnsafe(Number(size)) };
      else answer({ id, type, size: Number(size), content: Buffer.alloc(0) });
    }
  };
}
