import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { createBodyReader } from "../src/webhooks/bodies.js";

test("large bodies that never end leave room for usual ones, and give theirs back", async () => {
  const read = createBodyReader();
  const large = new Uint8Array(2 * 1024 ** 2);
  const send = (body: RequestInit["body"]) =>
    read(new Request("http://127.0.0.1/", { method: "POST", body, duplex: "half" }));
  const senders: ReadableStreamDefaultController[] = [];
  const stalled = Array.from({ length: 100 }, () => {
    const body = new ReadableStream({ start: (sender) => void senders.push(sender) });
    return send(body).catch(() => "broken off");
  });
  for (const sender of senders) {
    sender.enqueue(large);
    await turn();
  }
  expect([await send(large), String(await send("usual"))]).toEqual(["no room", "usual"]);

  for (const sender of senders) sender.error(new Error());
  expect((await Promise.all(stalled)).filter((end) => end === "broken off")).toHaveLength(16);
  expect(await send(large)).toHaveLength(large.length);
});
