// Prints a sample of what is in a folder: node test/released/freeze.mjs FOLDER PATH...
// `lay-out.ts` describes the entries, and turns them back into files.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";

const [root = ".", ...paths] = process.argv.slice(2);
console.log(JSON.stringify(Object.fromEntries(paths.flatMap(entriesAt)), null, 2));

function entriesAt(path) {
  const stats = statSync(join(root, path));
  if (stats.isDirectory()) {
    const names = readdirSync(join(root, path)).sort();
    return names.length > 0
      ? names.flatMap((name) => entriesAt(`${path}/${name}`))
      : [[path, { folder: true }]];
  }
  const bytes = readFileSync(join(root, path));
  if (/objects\/[0-9a-f]{2}\/[0-9a-f]{38}$/.test(path)) return [[path, objectOf(inflateSync(bytes))]];
  return [[path, stats.mode & 0o100 ? { executable: contentOf(bytes) } : contentOf(bytes)]];
}

function objectOf(raw) {
  const [type, body] = [raw.toString("latin1", 0, raw.indexOf(" ")), raw.subarray(raw.indexOf(0) + 1)];
  if (type !== "tree") return { git: type, content: contentOf(body) };
  const tree = [];
  for (let at = 0; at < body.length; ) {
    const end = body.indexOf(0, at);
    tree.push(`${body.toString("hex", end + 1, end + 21)} ${body.toString("utf8", at, end)}`);
    at = end + 21;
  }
  return { git: type, content: { tree } };
}

function contentOf(bytes) {
  if (!isUtf8(bytes) || bytes.includes(0)) return { base64: bytes.toString("base64") };
  const text = bytes.toString();
  try {
    const json = JSON.parse(text);
    if (text === JSON.stringify(json)) return { json };
    if (text === `${JSON.stringify(json, null, 2)}\n`) return { indented: json };
  } catch {
    // It is other text.
  }
  return text;
}
