import { spawn } from "@lydell/node-pty";
import { createRepo, onCleanUp, watchScreen } from "@vetdiff/testkit";
import xterm from "@xterm/headless";
import { expect, test } from "vitest";

const PROGRAM = `
  import { runUi } from "${new URL("../dist/index.js", import.meta.url)}";
  await runUi({ stdin: process.stdin, stdout: process.stdout, local: true });
`;

test("a program that handles no signals still restores the terminal when it is killed", async () => {
  const repo = createRepo({ "a.js": "one();\n" }).stage({ "a.js": "two();\n" });
  const child = spawn(process.execPath, ["--input-type=module", "-e", PROGRAM], {
    cwd: repo.dir,
    env: repo.env,
  });
  onCleanUp(() => child.kill("SIGKILL"));
  const screen = watchScreen(new xterm.Terminal({ allowProposedApi: true }), (keys) => child.write(keys));
  child.onData(screen.write);
  const exited = new Promise((resolve) => child.onExit(resolve));
  await screen.see("✓ PASSED");
  child.kill("SIGTERM");
  expect(await exited).toMatchObject({ signal: 15 });
  await screen.flush();
  expect(screen.restored()).toBe(true);
});
