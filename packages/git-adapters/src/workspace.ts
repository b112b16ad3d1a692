import { setMaxListeners } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { VetdiffError } from "@vetdiff/core";
import { KeptObjects } from "./kept-objects.js";
import type { Location } from "./locate.js";
import { looseBytes, objectId } from "./loose.js";
import type { ObjectStore, Objects } from "./objects.js";
import type { Env, GitContext } from "./runner.js";

const CONFIG = [
  // Nothing of the user's runs, and nothing is written beside their index.
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "gc.auto=0",
  "maintenance.auto=false",
  // These would refuse a file, or show other content than it has.
  "core.safecrlf=false",
  "core.useReplaceRefs=false",
  "diff.suppressBlankEmpty=false",
  // Private objects are thrown away.
  "core.looseCompression=1",
  "core.fsync=none",
];
export const UNWANTED = /^GIT_(?:DIFF_OPTS|EXTERNAL_DIFF|[A-Z]+_PATHSPECS|ATTR_SOURCE|COMMON_DIR|TRACE.*)$/;

/** A view of a repository in which git reads the user's objects and writes only to a private folder. */
export class Workspace implements ObjectStore {
  readonly context: GitContext;
  readonly objects: Objects;
  readonly emptyTree: string;
  private readonly dir: string;
  private readonly closing = new AbortController();
  private readonly release: () => void;
  private files = 0;

  constructor(
    readonly location: Location,
    { cwd, env, signal }: GitContext,
  ) {
    this.dir = makePrivateDir(resolve(env.TMPDIR || tmpdir()));
    const abort = () => this.closing.abort(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    this.release = () => signal?.removeEventListener("abort", abort);
    setMaxListeners(0, this.closing.signal);
    this.context = {
      cwd: location.root ?? cwd,
      env: privateEnv(location, env, this.dir),
      signal: this.closing.signal,
      config: CONFIG,
    };
    this.objects = new KeptObjects(this.context);
    this.emptyTree = objectId(location.hash, "tree", Buffer.alloc(0));
  }

  /** A path in the private folder at which there is nothing yet. */
  newPath(): string {
    return join(this.dir, `file-${this.files++}`);
  }

  writeObject(type: "blob" | "tree" | "commit", content: Uint8Array): string {
    const id = objectId(this.location.hash, type, content);
    const path = join(this.dir, "objects", id.slice(0, 2), id.slice(2));
    if (existsSync(path)) return id;
    const draft = this.newPath();
    writeFileSync(draft, looseBytes(type, content));
    mkdirSync(dirname(path), { recursive: true });
    renameSync(draft, path);
    return id;
  }

  async close(): Promise<void> {
    this.release();
    this.closing.abort(new Error("The repository was closed."));
    await this.objects.ended();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

function makePrivateDir(parent: string): string {
  try {
    const dir = mkdtempSync(join(parent, "vetdiff-"));
    mkdirSync(join(dir, "objects"));
    // The temporary folder may lie inside the work tree.
    writeFileSync(join(dir, ".gitignore"), "*\n");
    return dir;
  } catch (cause) {
    const hint = "Set TMPDIR to a folder that you may write to.";
    throw new VetdiffError("PERMISSION_DENIED", `No temporary folder could be made in ${parent}.`, {
      hint,
      cause,
    });
  }
}

function privateEnv(location: Location, env: Env, dir: string): Env {
  // Quoted, since the path may hold the list's delimiter.
  const own = `"${location.objectDir.replace(/["\\]/g, "\\$&")}"`;
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !UNWANTED.test(name))),
    GIT_DIR: location.gitDir,
    GIT_COMMON_DIR: env.GIT_COMMON_DIR ? location.commonDir : undefined,
    GIT_WORK_TREE: location.root ?? undefined,
    // A command that needs an index is given one.
    GIT_INDEX_FILE: join(dir, "no-index"),
    GIT_OBJECT_DIRECTORY: join(dir, "objects"),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: [own, env.GIT_ALTERNATE_OBJECT_DIRECTORIES]
      .filter(Boolean)
      .join(delimiter),
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
  };
}
