import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { VetdiffError } from "@vetdiff/core";
import { isRunning, makePrivateFolder, markOf, withLock } from "@vetdiff/system";
import { type JobStatus, readStatus, STATUS_FILE, writeStatus } from "./status.js";

const KEY = /^[0-9a-f]{64}$/;
const MAX_ATTEMPTS = 3;
const MAX_WAITING = 100;
const KEEP = { jobs: 200, ms: 30 * 24 * 3_600_000 };
const HEARTBEAT_MS = 5000;
const HEARTBEAT_TIMEOUT_MS = 60_000;

/** Jobs as folders named by their keys, safe for many processes. Each change of state is made under one lock. */
export class JobStore {
  constructor(
    readonly dir: string,
    private readonly signal?: AbortSignal,
  ) {}

  dirOf(key: string): string {
    return join(this.dir, key);
  }

  read(key: string): JobStatus | null {
    return readStatus(this.dirOf(key));
  }

  keys(): string[] {
    return existsSync(this.dir) ? readdirSync(this.dir).filter((name) => KEY.test(name)) : [];
  }

  /** Whether a job says that it is running, and its worker is gone. */
  isOrphan({ key, state, worker }: JobStatus): boolean {
    if (state !== "running") return false;
    const beat = statSync(join(this.dirOf(key), STATUS_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const running = worker ? isRunning(worker) : false;
    // The heartbeat decides for a worker on another machine, or one whose process id may have been reused.
    return running === false || ((!running || !worker?.started) && Date.now() - beat > HEARTBEAT_TIMEOUT_MS);
  }

  /**
   * Makes a job unless one with this key is waiting, running or `isUsable`. `fill` writes its inputs.
   * Returns the job that was there before, if any.
   */
  async submit(
    job: { key: string; label: string },
    isUsable: () => boolean,
    fill: () => Promise<void>,
  ): Promise<{ isNew: boolean; earlier: JobStatus | null }> {
    await makePrivateFolder(this.dir);
    return this.locked(async () => {
      const [earlier, dir] = [this.read(job.key), this.dirOf(job.key)];
      if (earlier && earlier.state !== "error" && (earlier.state !== "done" || isUsable()))
        return { isNew: false, earlier };
      this.prune();
      if (this.all().filter(({ state }) => state === "queued").length >= MAX_WAITING)
        throw new VetdiffError("BUSY", `${MAX_WAITING} reviews are waiting already.`, {
          hint: "Push again later.",
        });
      rmSync(dir, { recursive: true, force: true });
      mkdirSync(dir, { mode: 0o700 });
      await fill().catch((error: unknown) => {
        rmSync(dir, { recursive: true, force: true });
        throw error;
      });
      const now = new Date().toISOString();
      const times = { created_at: now, updated_at: now };
      await writeStatus(dir, { format: 1, ...job, state: "queued", ...times, attempts: 0, worker: null });
      return { isNew: true, earlier };
    });
  }

  /**
   * Starts workers, the oldest job first, until `maxWorkers` run. A job whose worker died runs again.
   * The worker gives its ticket to `run`, since the process that `start` names may be only a wrapper.
   */
  dispatch(maxWorkers: number, start: (dir: string, ticket: string) => Promise<number>): Promise<void> {
    return this.locked(async () => {
      const jobs = this.all();
      const waiting = jobs.filter((job) => job.state === "queued" || this.isOrphan(job));
      let running = jobs.filter((job) => job.state === "running" && !waiting.includes(job)).length;
      for (const job of waiting) {
        const dir = this.dirOf(job.key);
        if (job.attempts >= MAX_ATTEMPTS) {
          const message = `The job's worker died ${job.attempts} times.`;
          const hint = "Push again. If it recurs, an administrator can see why with `vetdiff worker --job`.";
          const error = { code: "JOB_FAILED", message, hint } as const;
          await writeStatus(dir, { ...job, state: "error", worker: null, error });
        } else if (running++ < maxWorkers) {
          const next = { ...job, state: "running", attempts: job.attempts + 1 } as const;
          await writeStatus(dir, { ...next, worker: markOf(await start(dir, ticketOf(next))) });
        } else if (job.state === "running") {
          await writeStatus(dir, { ...job, state: "queued", worker: null });
        }
      }
    });
  }

  /** Runs a job in this process, unless it is done or another worker has it. Returns its status afterwards. */
  async run(
    key: string,
    work: () => Promise<Partial<JobStatus>>,
    ticket?: string,
  ): Promise<JobStatus | null> {
    const dir = this.dirOf(key);
    const claimed = await this.locked(async () => {
      const job = this.read(key);
      const worker = markOf(process.pid);
      if (job?.state === "running" && ticket === ticketOf(job)) return writeStatus(dir, { ...job, worker });
      if (!job || job.state === "done" || (job.state === "running" && !this.isOrphan(job))) return null;
      const { verdict, review, error, ...withoutResult } = job;
      return writeStatus(dir, { ...withoutResult, state: "running", attempts: job.attempts + 1, worker });
    });
    if (!claimed) return this.read(key);
    const heartbeat = setInterval(() => touch(join(dir, STATUS_FILE)), HEARTBEAT_MS).unref();
    const outcome = await work().finally(() => clearInterval(heartbeat));
    return this.locked(() => writeStatus(dir, { ...claimed, ...outcome, worker: null }));
  }

  private locked<T>(work: () => Promise<T>): Promise<T> {
    return withLock(this.dir, this.signal, work);
  }

  /** The oldest first. */
  private all(): JobStatus[] {
    return this.keys()
      .flatMap((key) => this.read(key) ?? [])
      .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
  }

  /** Removes the oldest finished jobs, and folders that a killed `submit` left. */
  private prune(): void {
    const jobs = this.all();
    const finished = jobs.filter(({ state }) => state === "done" || state === "error");
    const expired = finished.filter(
      ({ updated_at }, index) =>
        index <= finished.length - KEEP.jobs || Date.now() - Date.parse(updated_at) > KEEP.ms,
    );
    const kept = new Set(jobs.filter((job) => !expired.includes(job)).map(({ key }) => key));
    for (const key of this.keys())
      if (!kept.has(key)) rmSync(this.dirOf(key), { recursive: true, force: true });
  }
}

function ticketOf({ key, created_at, attempts }: JobStatus): string {
  return `${key} ${created_at} ${attempts}`;
}

function touch(path: string): void {
  if (existsSync(path)) utimesSync(path, new Date(), new Date());
}
