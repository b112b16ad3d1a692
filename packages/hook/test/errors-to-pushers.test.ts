import { expect, test } from "vitest";
import { gatedServer } from "./gated-server.js";

test.each([
  [401, "API_KEY_MISSING"],
  [404, "MODEL_ERROR"],
  [500, "MODEL_ERROR"],
])("a model's HTTP %i is told without its server's address", async (status, code) => {
  const { work, push } = await gatedServer({
    script: () => (response) => response.writeHead(status).end("No."),
  });
  work.commit({ "a.js": "export const a = 1;\n" });
  const events: unknown[] = [];
  const result = await push("main", { onEvent: (event) => events.push(event) });
  expect([result.code, result.text]).toEqual([code, expect.stringContaining("[model server]")]);
  expect(JSON.stringify([result, events])).not.toContain("127.0.0.1");
});
