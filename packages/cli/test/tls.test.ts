import { once } from "node:events";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { createRepo, onCleanUp, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { makeCertificate } from "./certificate.js";
import { cli } from "./run-cli.js";

test("a model behind TLS is sent nothing until its certificate is trusted, and the hint says how", async () => {
  const model = await startModel();
  const certificate = makeCertificate();
  const front = createServer(certificate, (socket) =>
    pipeline(socket, connect(Number(new URL(model.url).port), "127.0.0.1"), socket, () => {}),
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => front.close());
  const repo = createRepo({ "a.ts": "one();\n" }).stage({ "a.ts": "two();\n" });
  const env = {
    ...model.env,
    AI_REVIEW_OPENAI_BASE_URL: `https://127.0.0.1:${front.address().port}/v1`,
    AI_REVIEW_OPENAI_KEY: "not-a-real-key",
  };

  const refused = await cli(repo, ["--format", "json"], { env });
  expect([refused.code, refused.json().error, model.requests]).toMatchObject([
    2,
    { code: "NETWORK_ERROR", hint: expect.stringContaining("NODE_EXTRA_CA_CERTS") },
    [],
  ]);

  expect(refused.json().usage.requests).toBe(1);

  repo.write({ "../ca.pem": certificate.cert });
  const trusted = await cli(repo, ["--format", "json"], {
    env: { ...env, NODE_EXTRA_CA_CERTS: repo.path("../ca.pem") },
  });
  expect([trusted.code, trusted.json().coverage]).toMatchObject([0, [{ file: "a.ts", status: "reviewed" }]]);
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer not-a-real-key"]);
});
