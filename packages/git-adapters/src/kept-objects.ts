import { Objects } from "./objects.js";

const MAX_BYTES = { each: 256 * 1024, all: 8 * 1024 ** 2 };

/** Keeps the first small objects that it reads, since a changed file is read to be diffed, redacted and shown. */
export class KeptObjects extends Objects {
  readonly #kept = new Map<string, Buffer>();
  #bytes = 0;

  /** Each caller gets a copy of its own. */
  override async read(id: string): Promise<Buffer> {
    const known = this.#kept.get(id);
    if (known) return Buffer.from(known);
    const content = await super.read(id);
    if (content.length <= MAX_BYTES.each && this.#bytes < MAX_BYTES.all && !this.#kept.has(id)) {
      this.#kept.set(id, Buffer.from(content));
      this.#bytes += content.length;
    }
    return content;
  }
}
