import { spansOf } from "./git.js";
import type { GitHub, GitHubAnswer, GitHubPull, GitHubRequest, GitHubThread } from "./state.js";

/** Thrown by a route to answer with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: string[],
  ) {
    super(message);
  }
}

export function need(condition: unknown, complaint: string): asserts condition {
  if (!condition) throw new Refusal(422, "Unprocessable Entity", [complaint]);
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

export function bodyOf(text: unknown): string {
  need(typeof text === "string" && text.trim(), "Body can't be blank");
  need(text.length <= 65_536, "Body is too long (maximum is 65536 characters)");
  return text;
}

/** Inline comments as threads. One bad anchor refuses them all. */
export async function anchored(
  github: GitHub,
  pull: GitHubPull,
  { user = "", body: { commit_id = github.tip(pull.branch) } }: GitHubRequest,
  comments: Record<string, unknown>[],
): Promise<GitHubThread[]> {
  need(typeof commit_id === "string" && /^[0-9a-f]{40}$/.test(commit_id), "commit_id is not a commit");
  if (comments.length === 0) return [];
  const spans = await spansOf(github.bare, github.tip(pull.base), commit_id);
  need(spans, "The commitOID is not part of the pull request");
  return comments.map(({ path, body, line, side = "RIGHT", start_line, start_side = side }) => {
    need(typeof path === "string" && spans.has(path), "Path could not be resolved");
    need(side === "LEFT" || side === "RIGHT", "Side is not LEFT or RIGHT");
    need(start_side === "LEFT" || start_side === "RIGHT", "Start side is not LEFT or RIGHT");
    const holds = ([from, to]: [number, number], at: number) => at >= from && at <= to;
    const hunk = spans.get(path)?.find((each) => holds(each[side], Number(line)));
    need(hunk && typeof line === "number", "Pull request review thread line must be part of the diff");
    if (start_line !== undefined) {
      need(typeof start_line === "number" && start_line < line, "Start line must precede the end line");
      need(holds(hunk[start_side], start_line), "Start line must be part of the same hunk as the line");
    }
    const words = { id: github.nextId(), user, body: bodyOf(body) };
    return { ...words, path, line, side, start_line, commit_id, resolvedBy: null };
  });
}

/** One page of a list, with a link to the next. */
export function paged(github: GitHub, { path, query }: GitHubRequest, items: object[]): GitHubAnswer {
  const size = Math.min(Number(query.get("per_page") ?? 30), 100);
  const page = Number(query.get("page") ?? 1);
  const next = `${github.url}${github.options.apiAtRoot ? "" : "/api/v3"}${path}?per_page=${size}&page=${page + 1}`;
  const headers = items.length > page * size ? { link: `<${next}>; rel="next"` } : undefined;
  return { status: 200, body: items.slice((page - 1) * size, page * size), headers };
}
