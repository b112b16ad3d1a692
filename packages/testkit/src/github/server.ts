import { verify } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onCleanUp } from "../clean-up.js";
import { createRepo } from "../repo.js";
import { fakeToken } from "../tokens.js";
import { serveGit } from "./git.js";
import { answerGraphql } from "./graphql.js";
import { answerRest } from "./rest.js";
import { found, Refusal } from "./rules.js";
import { GitHub, type GitHubAnswer, type GitHubOptions, type GitHubRequest } from "./state.js";

/** Starts a GitHub Enterprise on loopback, with one private and empty repository that git can reach over HTTP. */
export async function startGitHub(options: GitHubOptions = {}): Promise<GitHub> {
  const bare = createRepo(undefined, ["--bare", "--template="]);
  bare.git("config", "uploadpack.allowAnySHA1InWant", "true");
  bare.git("config", "receive.autoGc", "false");
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close().closeAllConnections());
  const github = new GitHub(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, bare, options);
  server.on("request", (incoming, response) =>
    handle(github, incoming, response).catch((error: Error) => {
      const { status = 500, errors } = error instanceof Refusal ? error : {};
      send(response, { status, body: { message: error.message, errors } });
    }),
  );
  return github;
}

async function handle(github: GitHub, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, search, searchParams: query } = new URL(incoming.url ?? "", github.url);
  const [scheme = "", given = ""] = (incoming.headers.authorization ?? "").split(" ");
  const token = /^basic$/i.test(scheme) ? (atob(given).split(":")[1] ?? "") : given;
  const user = github.tokens.get(token);
  const repository = `/${github.repo}.git`;
  if (pathname.startsWith(`${repository}/`)) {
    if (!user)
      return send(response, { status: 401, headers: { "www-authenticate": 'Basic realm="GitHub"' } });
    return serveGit(
      github.bare,
      { path: pathname.slice(repository.length), search, user },
      incoming,
      response,
    );
  }
  const prefix = github.options.apiAtRoot ? /^(?!\/api\/)/ : /^\/api(\/v3(?!\/graphql)|(?=\/graphql$))/;
  const path = found(prefix.test(pathname) ? pathname.replace(prefix, "") : undefined);
  const body = JSON.parse((await text(incoming)) || "{}");
  const request = { method: incoming.method ?? "", path, query, body, user };
  github.requests.push(request);
  if (!incoming.headers["user-agent"]) throw new Refusal(403, "A User-Agent header is required");
  send(response, (await github.intercept?.(request)) ?? (await route(github, request, token)));
}

async function route(github: GitHub, request: GitHubRequest, token: string): Promise<GitHubAnswer> {
  if (/^\/app(\/|$)|\/installation$/.test(request.path)) return answerApp(github, request, token);
  if (!request.user) throw new Refusal(401, "Bad credentials");
  return request.path === "/graphql" ? answerGraphql(github, request) : answerRest(github, request);
}

/** The routes that take an App's signed JWT. */
function answerApp(github: GitHub, { method, path }: GitHubRequest, jwt: string): GitHubAnswer {
  const { app } = github.options;
  const [header, claims = "", signature = ""] = jwt.split(".");
  const signed = Buffer.from(`${header}.${claims}`);
  if (!app || !verify("sha256", signed, app.publicKey, Buffer.from(signature, "base64url")))
    throw new Refusal(401, "A JSON web token could not be decoded");
  const { iss, exp } = JSON.parse(Buffer.from(claims, "base64url").toString());
  if (String(iss) !== app.id || exp * 1000 > Date.now() + 600_000) throw new Refusal(401, "Bad claims");
  if (path === `/repos/${github.repo}/installation`)
    return { status: 200, body: { id: 7, app_slug: app.slug } };
  if (`${method} ${path}` !== "POST /app/installations/7/access_tokens") throw new Refusal(404, "Not Found");
  const token = fakeToken(`installation ${github.nextId()}`);
  github.tokens.set(token, `${app.slug}[bot]`);
  return { status: 201, body: { token, expires_at: new Date(Date.now() + 3_600_000).toISOString() } };
}

function send(response: ServerResponse, { status, body = {}, headers }: GitHubAnswer): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  response.end(JSON.stringify(body));
}
