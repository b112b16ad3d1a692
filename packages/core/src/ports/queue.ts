/**
 * Requests that wait in lanes, such as one for each pull request. One worker at a time has a lane, and it takes
 * all of the lane's waiting requests at once. A request that was added is handled at least once, whichever process is killed.
 */
export interface WorkQueue<T> {
  /** Resolves once the request is stored. False, storing nothing, if this `delivery` was added in the last three days. */
  add(lane: string, request: T, options?: { delivery?: string }): Promise<boolean>;
  /** Starts handling lanes. A handler that rejects is called again later, a few times, with the same requests and any newer. */
  work(handle: (batch: Batch<T>) => Promise<void>, options: WorkOptions): Worker;
  /** In lanes. */
  counts(): Promise<{ waiting: number; active: number }>;
  /** Adds to a number that all processes share, and returns it. A number is forgotten after three days unchanged. */
  tally(name: string, amount: number): Promise<number>;
  close(): Promise<void>;
}

export interface Batch<T> {
  lane: string;
  /** The oldest first. */
  requests: T[];
  /** Fires when the worker has lost the lane, or is stopped before it has finished. */
  signal: AbortSignal;
  /** Whether more requests have come for this lane since. */
  hasNewer(): Promise<boolean>;
}

export interface WorkOptions {
  /** How many lanes at once. */
  concurrency: number;
  /** Called when the handler or the store fails. `isFinal` means that the lane's requests were given up. */
  onError?(error: unknown, about: { lane?: string; isFinal: boolean }): void;
}

export interface Worker {
  /** Takes no more lanes, and waits for those that it has. After `graceMs` it aborts them, and they wait for another worker. */
  stop(graceMs: number): Promise<void>;
}
