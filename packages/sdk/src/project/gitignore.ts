import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeSource, utf16Order } from "@vetdiff/core";
import { withoutBom } from "@vetdiff/utils";
import { entryAt } from "./documents.js";
import { ENV_FILE, JOBS_DIR, PROJECT_DIR, REVIEWS_DIR, USER_CONTEXT_FILE } from "./paths.js";

const PRIVATE_PATHS = [REVIEWS_DIR, JOBS_DIR, USER_CONTEXT_FILE, ENV_FILE];

/** Keeps the private paths out of git, and returns those that it had to add. */
export async function ignorePrivatePaths(root: string): Promise<string[]> {
  const top = await readIgnoreFile(root, "");
  const added = top ? await append(top) : [];
  if (top && !utf16Order(top.bytes)) return added;
  // Git reads neither a symlinked nor a UTF-16 .gitignore, so the paths need a file that it does read.
  const inner = await readIgnoreFile(root, `${PROJECT_DIR}/`);
  return [...new Set([...added, ...(inner ? await append(inner) : [])])];
}

/** Whether an ignore file has the line that `init` writes for reviews. */
export async function listsReviews(root: string): Promise<boolean> {
  for (const dir of ["", `${PROJECT_DIR}/`]) {
    const file = await readIgnoreFile(root, dir);
    if (file && lists(file, REVIEWS_DIR)) return true;
  }
  return false;
}

interface IgnoreFile {
  path: string;
  /** Its folder from the root: empty, or ending in a slash. */
  dir: string;
  bytes: Buffer;
  text: string;
}

/** Empty when there is none yet, and null when something other than a file is in its place. */
async function readIgnoreFile(root: string, dir: string): Promise<IgnoreFile | null> {
  const path = join(root, dir, ".gitignore");
  const entry = await entryAt(path);
  if (entry && !entry.isFile()) return null;
  const bytes = entry ? await readFile(path) : Buffer.alloc(0);
  return { path, dir, bytes, text: withoutBom(decodeSource(bytes)) };
}

async function append(file: IgnoreFile): Promise<string[]> {
  const missing = PRIVATE_PATHS.filter((path) => !lists(file, path));
  if (!missing.length) return [];
  const newline = file.text.includes("\r\n") ? "\r\n" : "\n";
  const lines = missing.map((path) => path.slice(file.dir.length) + newline).join("");
  const order = utf16Order(file.bytes);
  const text = file.text === "" || file.text.endsWith("\n") ? lines : newline + lines;
  const bytes = Buffer.from(text, order ? "utf16le" : "utf8");
  await appendFile(file.path, order === "be" ? bytes.swap16() : bytes);
  return missing;
}

function lists({ dir, text }: IgnoreFile, path: string): boolean {
  const isFolder = path === REVIEWS_DIR || path === JOBS_DIR;
  return text.split(/\r?\n/).some((line) => {
    const pattern = line.replace(/ +$/, "").replace(/^(\*\*)?\//, "");
    return dir + (isFolder ? pattern.replace(/\/\*{0,2}$/, "") : pattern) === path;
  });
}
