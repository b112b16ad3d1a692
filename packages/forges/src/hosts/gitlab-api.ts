import { memoize } from "@vetdiff/utils";
import type { ForgeOptions } from "../forge.js";
import { tokenFrom } from "./http.js";
import { jsonApi } from "./json-api.js";

export interface User {
  id: number;
  username: string;
}

export interface GitLabApi {
  token: string;
  repo: string;
  /** Paths below `/api`. */
  projectPath: string;
  pullPath(number: number): string;
  call<T = unknown>(method: string, path: string, body?: unknown): Promise<T>;
  /** Every page of a list. */
  list<T>(path: string): Promise<T[]>;
  me(): Promise<User>;
}

/** GitLab publishes no client for JavaScript. */
export function gitLabApi(options: ForgeOptions): GitLabApi {
  const token = tokenFrom(options, "GITLAB_TOKEN");
  const send = jsonApi(options, {
    base: `${options.url}/api`,
    headers: { "private-token": token },
    variable: "GITLAB_TOKEN",
  });
  const projectPath = `/v4/projects/${encodeURIComponent(options.repo)}`;
  const call = async <T>(method: string, path: string, body?: unknown) =>
    (await send<T>(method, path, body)).data;
  return {
    token,
    repo: options.repo,
    projectPath,
    pullPath: (number) => `${projectPath}/merge_requests/${number}`,
    call,
    async list<T>(path: string) {
      const items: T[] = [];
      // A page may be short without being the last, since what the token may not see is dropped from it.
      for (let page = 1; ; ) {
        const { data, headers } = await send<T[]>("GET", `${path}?per_page=100&page=${page}`);
        items.push(...data);
        const next = Number(headers.get("x-next-page"));
        if (!(next > page)) return items;
        page = next;
      }
    },
    me: memoize<void, Promise<User>>(() => call<User>("GET", "/v4/user")),
  };
}
