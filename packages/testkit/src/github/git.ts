import { execFile, spawn } from "node:child_process";
import type { IncomingMessage, ServerResponse } from "node:http";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import type { Repo } from "../repo.js";

/** The first and last line of each side of a hunk. */
export type Span = Record<"LEFT" | "RIGHT", [number, number]>;

/** Answers one request of git's smart HTTP. `path` is what follows the repository's name. */
export async function serveGit(
  bare: Repo,
  { path, search, user }: { path: string; search: string; user: string },
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const input = await buffer(incoming);
  const child = spawn("git", ["http-backend"], {
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      ...bare.env,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROJECT_ROOT: dirname(bare.dir),
      PATH_INFO: `/repo${path}`,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: incoming.method,
      REMOTE_USER: user,
      CONTENT_TYPE: incoming.headers["content-type"],
      HTTP_CONTENT_ENCODING: incoming.headers["content-encoding"],
      GIT_PROTOCOL: String(incoming.headers["git-protocol"] ?? ""),
    },
  });
  child.stdin.on("error", () => {}).end(input);
  const output = await buffer(child.stdout);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, end).toString().split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
}

/** The hunks of each file, from the merge base. Null when the commit is unknown. */
export async function spansOf(bare: Repo, base: string, head: string): Promise<Map<string, Span[]> | null> {
  const args = ["-c", "core.quotePath=false", "diff", "-M", "-U3", `${base}...${head}`];
  const diff = await promisify(execFile)("git", args, { cwd: bare.dir, env: bare.env, maxBuffer: 2 ** 28 })
    .then(({ stdout }) => stdout)
    .catch(() => null);
  if (diff === null) return null;
  const files = diff.split(/^diff --git /m).map((part): [string, Span[]] => {
    const [, old = "", current = ""] = /^--- (.*?)\t?\n\+\+\+ (.*?)\t?$/m.exec(part) ?? [];
    const name = current === "/dev/null" ? old : current;
    const range = (start = "0", count = "1"): [number, number] => [+start, +start + +count - 1];
    const hunks = [...part.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)];
    return [
      (name.startsWith('"') ? JSON.parse(name) : name).slice(2),
      hunks.map(([, a, b, c, d]) => ({ LEFT: range(a, b), RIGHT: range(c, d) })),
    ];
  });
  return new Map(files);
}
