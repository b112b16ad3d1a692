import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";

/** Bytes, in the most readable form that gives them back exactly. A tree's lines are `<id> <mode> <name>`. */
type Content = string | { base64: string } | { json: unknown } | { indented: unknown } | { tree: string[] };
/** `git` is the type of a loose object. */
type Entry = Content | { git: string; content: Content } | { executable: Content } | { folder: true };

/** Writes a sample's files under `dir`. All are new, so nothing is old enough to be pruned. */
export function layOut(sample: string, dir: string): string {
  for (const [name, entry] of Object.entries(readSample<Record<string, Entry>>(sample))) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof entry === "string") writeFileSync(path, entry);
    else if ("folder" in entry) mkdirSync(path, { recursive: true });
    else if ("git" in entry) writeFileSync(path, looseObject(entry.git, bytesOf(entry.content)));
    else if ("executable" in entry) writeFileSync(path, bytesOf(entry.executable), { mode: 0o777 });
    else writeFileSync(path, bytesOf(entry));
  }
  return dir;
}

export function readSample<T>(sample: string): T {
  return JSON.parse(readFileSync(new URL(`${sample}.json`, import.meta.url), "utf8"));
}

function looseObject(type: string, body: Buffer): Buffer {
  return deflateSync(Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]));
}

function bytesOf(content: Content): Buffer {
  if (typeof content === "string") return Buffer.from(content);
  if ("base64" in content) return Buffer.from(content.base64, "base64");
  if ("json" in content) return Buffer.from(JSON.stringify(content.json));
  if ("indented" in content) return Buffer.from(`${JSON.stringify(content.indented, null, 2)}\n`);
  return Buffer.concat(
    content.tree.flatMap((line) => [
      Buffer.from(`${line.slice(41)}\0`),
      Buffer.from(line.slice(0, 40), "hex"),
    ]),
  );
}
