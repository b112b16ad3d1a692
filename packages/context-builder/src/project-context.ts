import type { Tree } from "@vetdiff/core";
import { decodeDocument, pathMatcher, utf16Order, withoutOutputs } from "@vetdiff/core";
import { formatBytes, plural } from "@vetdiff/utils";
import type { Redact } from "./redact.js";

export interface ProjectContextOptions {
  /** Globs over the tree's files, the most wanted first. */
  projectContext: readonly string[];
  maxContextBytes: number;
  /** A list of all files comes first in a tree smaller than this. 0 turns it off. */
  manifestIfTrackedBytesUnder: number;
  manifestMaxFraction: number;
}

export interface ProjectContext {
  text: string;
  files: string[];
  /** Files that did not fit, and have a placeholder. */
  omitted: string[];
  notices: string[];
}

const MAX_NAMED_OMISSIONS = 50;

/** Gathers the files that the user asked the model to see, from the change's own tree. */
export async function buildProjectContext(
  tree: Tree | undefined,
  options: ProjectContextOptions,
  redact: Redact,
): Promise<ProjectContext> {
  const context: ProjectContext = { text: "", files: [], omitted: [], notices: [] };
  const { projectContext: globs, maxContextBytes } = options;
  if (globs.length === 0 && options.manifestIfTrackedBytesUnder <= 0) return context;
  if (!tree) {
    context.notices.push("There is no project context, because this diff's files are not in a repository.");
    return context;
  }
  const all = (await tree.list()).filter((entry) => entry.mode.startsWith("100")).map((entry) => entry.path);
  const manifest = await buildManifest(tree, all, options);
  const sections = manifest ? [manifest] : [];
  let room = maxContextBytes - Buffer.byteLength(manifest);

  const paths = inGlobOrder(all, globs, context.notices);
  const sizes = await tree.sizes(paths);
  for (const [index, path] of paths.entries()) {
    const size = sizes[index] ?? Infinity;
    const reason = size <= room && (await tree.whyUnread?.(path));
    if (reason) {
      context.notices.push(`${path} is left out of the project context: it is ${reason}.`);
      continue;
    }
    const bytes = size <= room ? await tree.read(path) : null;
    if (bytes?.includes(0) && !utf16Order(bytes)) continue;
    const section =
      bytes && `File: ${path}\n${await redact(withoutOutputs(path, decodeDocument(bytes)), path)}`;
    if (section && Buffer.byteLength(section) <= room) {
      room -= Buffer.byteLength(section);
      sections.push(section);
      context.files.push(path);
    } else if (context.omitted.push(path) <= MAX_NAMED_OMISSIONS) {
      sections.push(`File: ${path}\n[omitted: over the context budget]`);
    }
  }
  if (context.omitted.length > 0) {
    const named = context.omitted.slice(0, MAX_NAMED_OMISSIONS);
    const count = plural(context.omitted.length, "file");
    sections.push(`Omitted for lack of room (${count}): ${named.join(", ")}`);
    context.notices.push(
      `${count} of project context did not fit in ${formatBytes(maxContextBytes)}, starting with ${named[0]}. Raise AI_REVIEW_MAX_CONTEXT_BYTES or narrow the globs.`,
    );
  }
  return { ...context, text: await redact(sections.join("\n\n"), "") };
}

function inGlobOrder(all: readonly string[], globs: readonly string[], notices: string[]): string[] {
  const negations = globs.filter((glob) => glob.startsWith("!"));
  const matches = globs
    .filter((glob) => !negations.includes(glob))
    .flatMap((glob) => {
      const paths = all.filter(pathMatcher([glob, ...negations]));
      if (paths.length === 0) notices.push(`The project context glob "${glob}" matches no tracked file.`);
      return paths;
    });
  return [...new Set(matches)];
}

async function buildManifest(tree: Tree, paths: string[], options: ProjectContextOptions): Promise<string> {
  if (options.manifestIfTrackedBytesUnder <= 0) return "";
  const total = (await tree.sizes(paths)).reduce((sum: number, size) => sum + (size ?? 0), 0);
  if (total >= options.manifestIfTrackedBytesUnder) return "";
  const heading = `Manifest of tracked files (${paths.length}):`;
  const more = (count: number) => `[${count} more not listed]`;
  let room =
    options.maxContextBytes * options.manifestMaxFraction - heading.length - more(paths.length).length - 1;
  const listed: string[] = [];
  for (const path of paths) {
    room -= Buffer.byteLength(path) + 1;
    if (room < 0) break;
    listed.push(path);
  }
  if (listed.length === 0) return "";
  return [
    heading,
    ...listed,
    ...(listed.length < paths.length ? [more(paths.length - listed.length)] : []),
  ].join("\n");
}
