import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onCleanUp } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import type { PullRequest } from "../src/forge.js";
import { openForge } from "../src/open-forge.js";
import { createWorld, source } from "./world.js";

test("an issue that grew graver stays so when its thread cannot be edited", async () => {
  const { github, pull, push, review, summary } = await createWorld({ "a.js": source("a", 10) });
  const issue = { file: "a.js", quote: "first();" };
  push({ "a.js": source("a", 10, { 5: "first();" }) });
  expect((await review([{ ...issue, severity: "medium" }])).verdict).toBe("pass");
  github.intercept = ({ method, path }) =>
    method === "PATCH" && path.includes("/pulls/comments/") ? { status: 403 } : undefined;
  expect((await review([issue], { incremental: false })).verdict).toBe("fail");
  github.intercept = undefined;
  push({ "b.js": "second();\n" });
  expect((await review()).verdict).toBe("fail");
  expect(pull.threads.map(({ body }) => body)).toEqual([expect.stringContaining("as high")]);
  expect(summary()).toContain("**Open issues**\n\n- **high:**");
});

test("a resolved thread that Gitea cannot reopen is not made to look like a waiver", async () => {
  const asked: string[] = [];
  const server = createServer(({ method, url }, response) => {
    asked.push(`${method} ${url?.split("/").at(-1)}`);
    response.writeHead(method === "PATCH" ? 200 : 404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const forge = await openForge({ kind: "gitea", url, repo: "a/b", env: { GITEA_TOKEN: "t" } });
  const [pull, thread] = [{} as PullRequest, { id: "5", commentId: "5", body: "" }];
  await forge.updateThread(pull, { ...thread, resolved: null }, { body: "Fixed", resolved: true });
  await expect(
    forge.updateThread(pull, { ...thread, resolved: { by: "owner" } }, { body: "Back", resolved: false }),
  ).rejects.toThrow("only a person");
  expect(asked).toEqual(["PATCH 5", "POST resolve", "POST unresolve"]);
});
