import { once } from "node:events";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { actInIde, connectIde } from "../src/index.js";
import { fileOf } from "../src/paths.js";
import { listen } from "./pages.js";

const fails = (promise, code, more = {}) => expect(promise).rejects.toMatchObject({ code, ...more });

test("a port that is closed, silent or something else's says how to start the IDE", async () => {
  const closed = await listen(() => {});
  const [silent, other] = [await listen(() => {}), await listen((_, response) => response.end("<html>"))];
  await once(closed.server.close(), "close");
  for (const { port } of [closed, silent, other]) {
    const hint = expect.stringContaining(`--remote-debugging-port=${port}`);
    for (const cdp of [String(port), `ws://127.0.0.1:${port}/#part`])
      await fails(connectIde({ cdp, timeout: 200 }), "IDE_UNREACHABLE", { hint });
  }
  await fails(connectIde({ cdp: "file:///port" }), "INVALID_ARGUMENT");
  await fails(connectIde({ cdp: silent.origin, signal: AbortSignal.timeout(20) }), "ABORTED");
});

test("only loopback is connected to, whatever the endpoint answers", async () => {
  for (const cdp of ["http://ide.invalid:1", "ws://127.0.0.1.invalid:1", "http://127.0.0.1@ide.invalid:1"])
    await fails(connectIde({ cdp }), "IDE_NOT_LOCAL");
  const sending = await listen((_, response) =>
    response.end('{"webSocketDebuggerUrl": "ws://ide.invalid:1/"}'),
  );
  await fails(connectIde({ cdp: sending.origin }), "IDE_NOT_LOCAL");

  const target = await listen(() => {});
  let connections = 0;
  target.server.on("connection", () => connections++);
  const { port } = await listen((_, response) => response.writeHead(302, { location: target.origin }).end());
  for (const scheme of ["http", "ws"])
    await fails(connectIde({ cdp: `${scheme}://127.0.0.1:${port}` }), "IDE_UNREACHABLE");
  expect(connections).toBe(0);
});

test("overrides are checked, and never come from a tracked file", async () => {
  const repo = createRepo({ "config/ide.json": "{}" });
  const { origin } = await listen((_, response) => response.end());
  const read = (selectors, env = {}) =>
    actInIde("undo", { cwd: repo.dir, env: { ...repo.env, ...env }, cdp: origin, selectors });
  const saying = (text) => ({ message: expect.stringContaining(text) });
  await fails(read("config/ide.json"), "INVALID_SETTINGS", saying("is tracked"));
  await fails(
    read(undefined, { AI_REVIEW_CONFIG_DIR: repo.path("config") }),
    "INVALID_SETTINGS",
    saying("is tracked"),
  );
  await fails(read("absent.json"), "FILE_NOT_FOUND");
  for (const [text, problem] of [
    ["{", "cannot be read as JSON"],
    ['{"emacs": {}}', "not valid at emacs"],
    ['{"vscode": {"pannel": []}}', "not valid at vscode.pannel"],
    ['{"vscode": {"apply": [" "]}}', "not valid at vscode.apply.0"],
  ]) {
    repo.write({ "own.json": text });
    await fails(read("own.json"), "INVALID_SETTINGS", saying(problem));
  }
});

test("a file is named from the window's folder, however the panel spells it", () => {
  const labels = ["/home/u/app/src/a.ts", "~/app/src/a.ts", "src/a.ts", "/home/u/app2/a.ts", "~/other/a.ts"];
  expect(labels.map((label) => fileOf(label, "/home/u/app"))).toEqual([
    ...Array(3).fill("src/a.ts"),
    ...labels.slice(3),
  ]);
});
