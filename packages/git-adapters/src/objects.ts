import { VetdiffError } from "@vetdiff/core";
import { CatFile, type GitObject } from "./cat-file.js";
import { type GitContext, git } from "./runner.js";

/** Somewhere to read objects and to write them. */
export interface ObjectStore {
  readonly context: GitContext;
  readonly objects: Objects;
  /** Stores a loose object without starting a process, and returns its id. */
  writeObject(type: "blob" | "tree", content: Uint8Array): string;
}

/** Reads the objects of one repository. Its process lasts until the context's signal fires. */
export class Objects {
  private readonly catFile: CatFile;

  constructor(readonly context: GitContext) {
    this.catFile = new CatFile(context);
  }

  /** The id, type and size of any revision, or null when there is none. */
  find(name: string): Promise<Omit<GitObject, "content"> | null> {
    return this.catFile.get("info", name);
  }

  async size(id: string): Promise<number> {
    return this.required(await this.catFile.get("info", id), id).size;
  }

  async read(id: string): Promise<Buffer> {
    return this.required(await this.catFile.get("contents", id), id).content;
  }

  /** The first bytes of a blob that is too large to load. Long stretches of NUL are passed over. */
  async readStart(id: string, bytes: number): Promise<Buffer> {
    const keep = (chunk: Buffer) => !chunk.equals(Buffer.alloc(chunk.length));
    const start = await git(this.context, ["cat-file", "blob", id], { limit: bytes, keep });
    return start.length ? start.subarray(0, bytes) : Buffer.alloc(bytes);
  }

  async ended(): Promise<void> {
    await this.catFile.ended();
  }

  protected required(object: GitObject | null, id: string): GitObject {
    if (object) return object;
    throw new VetdiffError("GIT_FAILED", `Object ${id.slice(0, 12)} is missing from the repository.`, {
      hint: "Run git fetch, then git fsck if it is still missing.",
    });
  }
}
