import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { readRepositories, type ServiceOptions } from "../src/index.js";
import { post, serve, startBystander } from "./support.js";

test("it refuses to start on whatever would fail at the first pull request", async () => {
  const { url, asked } = await startBystander();
  const shop = { forge: "gitea", url, repo: "acme/shop" } as const;
  const start = (env: object, more: Partial<ServiceOptions> = {}) =>
    serve({ repositories: [shop], review: { local: true }, env: { GITEA_TOKEN: "t", ...env }, ...more });
  for (const [env, more, words] of [
    [{ AI_REVIEW_WEBHOOK_SECRET: " " }, {}, "AI_REVIEW_WEBHOOK_SECRET is not set"],
    [{ GITEA_TOKEN: "" }, {}, "GITEA_TOKEN is not set"],
    [{}, { repositories: [{ ...shop, tokenVariable: "OWN" }] }, "OWN is not set"],
    [{}, { repositories: [{ ...shop, secretVariable: "OWN" }] }, "OWN is not set"],
    [{}, { review: {} }, "A model is required"],
    [{ AI_REVIEW_DAILY_TOKENS: "5M" }, {}, "AI_REVIEW_DAILY_TOKENS is not a whole number"],
    [{}, { repositories: [] }, "repositories must be a list of at least one"],
    [{}, { repositories: [shop, shop] }, 'Two repositories have the id "acme-shop"'],
    [{}, { repositories: [shop, { ...shop, id: "again" }] }, "are the same repository"],
    [{}, { basePath: "/:any" }, "is not a path's prefix"],
    [{}, { port: Number(new URL(url).port) }, "The service cannot listen"],
  ] as const)
    await expect(start(env, more)).rejects.toThrow(words);

  const service = await start({}, { review: {}, workers: 0 });
  expect(service.logs).toMatchObject([
    { event: "listening", url: expect.stringContaining("//127.0.0.1:"), webhooks: ["/webhooks/acme-shop"] },
  ]);
  expect(
    await post(`${service.url}/api/repos/acme-shop/review`, '{"pr": 1}', { authorization: "Bearer " }),
  ).toMatchObject({ status: 403 });
  expect(asked).toEqual([]);
});

test("a file of repositories is checked, and its values are not shown", async () => {
  const file = join(scratchDir(), "service.json");
  const read = (text: string) => {
    writeFileSync(file, text);
    return readRepositories(file);
  };
  await expect(readRepositories(file)).rejects.toThrow("cannot be read");
  await expect(read("TOKEN=hidden")).rejects.toThrow(/service.json is not JSON\.$/);
  await expect(
    read(
      '{"repositories": [{"repo": "a/b", "forge": "svn", "token": "hidden"}, {"secretVariable": "hidden"}]}',
    ),
  ).rejects.toMatchObject({
    code: "INVALID_SETTINGS",
    message: `${file}: repositories[0].forge must be one of github, azure, gitlab, gitea; repositories[0] has the unknown key "token"; repositories[1].repo must be the repository's name, such as acme/shop; repositories[1].secretVariable must be a variable's name in capitals, not its value.`,
  });
  expect(await read('\uFEFF{"repositories": [{"id": "b", "repo": "a/b"}]}')).toEqual([
    { id: "b", repo: "a/b" },
  ]);
});
