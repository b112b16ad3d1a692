import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { format } from "node:util";
import { createRepo, fakeToken, onCleanUp } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { openRepository } from "../src/index.js";

async function setUp(env = {}, signal?: AbortSignal) {
  const repo = createRepo({ "a.txt": "one\n" });
  const repository = await openRepository({ cwd: repo.dir, env: { ...repo.env, ...env }, signal });
  onCleanUp(() => repository.close());
  return { repo, config: repository.config, remotes: await repository.remotes() };
}

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("remotes are listed with the URLs as written", async () => {
  const { repo, remotes } = await setUp();
  repo.git("remote", "add", "My.fork", "https://host.invalid/a b.git");
  repo.git("config", "url./elsewhere/.insteadOf", "https://host.invalid/");
  expect(await remotes.list()).toEqual([{ name: "My.fork", url: "https://host.invalid/a b.git" }]);
});

test("a fetch sees git's own variables, as a hook needs", async () => {
  const other = createRepo({ "b.txt": "two\n" });
  const head = other.git("rev-parse", "HEAD").trim();
  const { repo, remotes } = await setUp({
    GIT_CONFIG_PARAMETERS: `'url.${other.dir}.insteadOf=alias:' 'credential.helper='`,
    GIT_SSH_COMMAND: "false",
    EDITOR: "false",
  });
  expect(await remotes.lookUp({ remote: "alias:" }, ["HEAD"])).toEqual(new Map([["HEAD", head]]));
  await remotes.fetch({ remote: "alias:" }, ["HEAD:refs/fetched"]);
  expect(repo.git("rev-parse", "refs/fetched").trim()).toBe(head);
});

test("a token reaches the server, and no log, error or config file", async () => {
  const debug = createRequire(createRequire(import.meta.url).resolve("simple-git"))("debug");
  const [logged, sent]: [string[], unknown[]] = [[], []];
  const { log } = debug;
  debug.log = (...args: unknown[]) => logged.push(format(...args));
  debug.enable("simple-git*");
  onCleanUp(() => {
    debug.disable();
    debug.log = log;
  });
  const origin = await serve((request, response) => {
    sent.push(request.headers.authorization);
    response.writeHead(403).end();
  });
  const { repo, remotes } = await setUp();
  const token = fakeToken();
  const source = { remote: `${origin}/a.git`, login: { origin, header: `Bearer ${token}` } };
  const error = await remotes.fetch(source, ["HEAD"]).catch((thrown) => thrown);
  expect([error.code, error.message]).toEqual([
    "GIT_FAILED",
    expect.stringMatching(/^git fetch failed: .*403$/),
  ]);
  expect(sent).toEqual([`Bearer ${token}`]);
  expect(logged.join()).toContain("--no-tags");
  expect(format(error, ...logged, readFileSync(repo.path(".git/config"), "utf8"))).not.toContain(token);
});

test("an abort ends a fetch from a server that never answers", async () => {
  const stop = new AbortController();
  const remote = await serve(() => stop.abort());
  const { remotes } = await setUp({}, stop.signal);
  await expect(remotes.fetch({ remote }, ["HEAD"])).rejects.toMatchObject({ code: "ABORTED" });
});

test("a setting can be read, replaced and removed", async () => {
  const { config } = await setUp({ GIT_CONFIG_PARAMETERS: "'given.name=value'" });
  expect([await config.get("given.name"), await config.get("given.name", { local: true })]).toEqual([
    "value",
    "",
  ]);
  await config.set("some.flag", "yes");
  expect([await config.get("some.flag"), await config.isTrue("some.flag")]).toEqual(["yes", true]);
  await config.set("some.flag", null);
  expect([await config.get("some.flag"), await config.isTrue("some.flag")]).toEqual(["", false]);
  await expect(config.set("some.flag", null)).rejects.toMatchObject({ code: "GIT_FAILED" });
});
