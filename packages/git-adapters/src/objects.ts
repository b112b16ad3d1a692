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
export class Objects extends CatFile {
  /** The id, type and size of any revision, or null when there is none. */
  find(name: string): Promise<Omit<GitObject, "content"> | null> {
    return this.get("info", name);
  }

  async size(id: string): Promise<number> {
    return (await this.required("info", id)).size;
  }

  async read(id: string): Promise<Buffer> {
    return (await this.required("contents", id)).content;
  }

  /** The first bytes of a blob that is too large to load. Chunks of nothing but NUL are skipped. */
  async readStart(id: string, bytes: number): Promise<Buffer> {
    const keep = (chunk: Buffer) => !chunk.equals(Buffer.alloc(chunk.length));
    const start = await git(this.context, ["cat-file", "blob", id], { limit: bytes, keep });
    return start.length ? start.subarray(0, bytes) : Buffer.alloc(bytes);
  }

  /** The error for an object that should be there. */
  missing(id: string): VetdiffError {
    return new VetdiffError("GIT_FAILED", `Object ${id.slice(0, 12)} is missing from the repository.`, {
      hint: "Run git fetch, then git fsck if it is still missing.",
    });
  }

  private async required(command: "info" | "contents", id: string): Promise<GitObject> {
    const object = await this.get(command, id);
    if (!object) throw this.missing(id);
    return object;
  }
}
