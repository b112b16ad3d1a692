import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { EventLog } from "../src/reviews/event-log.js";
import { parseEvents, serve } from "./client.js";
import { createScene } from "./scene.js";

test("200 clients get every event of one review", async () => {
  const { repo, env, hold } = await createScene();
  const { call, open } = await serve({ cwd: repo.dir, env });
  const release = hold();
  const { id } = (await call("POST", "/api/reviews", { lenses: ["correctness", "security"] })).body;
  const streams = await Promise.all(
    Array.from({ length: 200 }, () => open("GET", `/api/reviews/${id}/events`)),
  );
  release();
  const [seen, ...others] = new Set(await Promise.all(streams.map((stream) => text(stream))));
  expect(others).toEqual([]);
  const events = parseEvents(seen);
  expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
  expect(events.at(-1).data.review.verdict).toBe("fail");
});

test("a client that has stopped reading holds up neither the others nor the closing, and can catch up", async () => {
  const { repo, env } = await createScene();
  // The diff alone is more than a connection's buffers hold.
  const lines = Array.from({ length: 12_000 }, (_, index) => `${index} ${"word ".repeat(200)}\n`);
  repo.stage({ "large.txt": lines.join("") });
  const settings = { maxDiffBytes: 20_000_000 };
  const { call, open, close } = await serve({ cwd: repo.dir, env, settings, local: true, store: false });
  const { id } = (await call("POST", "/api/reviews")).body;
  const follow = () => open("GET", `/api/reviews/${id}/events`);
  const [paused, stalled] = await Promise.all([follow(), follow()]);
  const whole = await text(await follow());
  expect(whole.length).toBeGreaterThan(12_000_000);
  expect(parseEvents(whole).at(-1).event).toBe("complete");
  expect([paused.complete, stalled.complete]).toEqual([false, false]);
  expect((await text(paused)) === whole).toBe(true);
  await close();
  stalled.destroy();
});

test("a silent review sends comments, which take no id", async () => {
  const log = new EventLog();
  const reader = log.read(0, 1).getReader();
  const next = async () => new TextDecoder().decode((await reader.read()).value);
  expect(await next()).toBe(": still here\n\n");
  log.append({ type: "notice", message: "Two\nlines" });
  expect(await next()).toBe('id: 1\nevent: notice\ndata: {"type":"notice","message":"Two\\nlines"}\n\n');
  await Promise.all([reader.read(), reader.cancel()]);
});
