import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  applyCodeChanges,
  connectIde,
  findAgentPanel,
  type IdeWindow,
  readTerminal,
  undoLastAction,
} from "@vetdiff/ide-driver";
import { createRepo, fakeToken, findChromium, type Repo, scratchDir, startModel } from "@vetdiff/testkit";
import { eventually, startBrowser, startCodeServer } from "@vetdiff/testkit/ide";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BIN, cli } from "./run-cli.js";

const chromium = findChromium();
const { CODE_SERVER } = process.env;

test("ide apply refuses a review's flags that would do nothing, or read nothing", async () => {
  const repo = createRepo();
  const cdp = new URL((await startModel()).url).port;
  for (const [flags, problem] of [
    [["--local"], "--local needs --review"],
    [["--review", "--sandbox-only"], "--sandbox-only is not for ide apply"],
  ]) {
    const result = await cli(repo, ["ide", "apply", "--cdp", cdp, ...flags]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
  }
});

describe.skipIf(!chromium || !CODE_SERVER)(
  "a real workbench (needs code-server)",
  { timeout: 300_000 },
  () => {
    const many = Array.from({ length: 7 }, (_, index) => `many/${index}.txt`);
    const filled = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));
    let repo: Repo;
    let bin: string;
    let cdp: string;
    let order: (name: string, value?: unknown) => Promise<unknown>;
    let window: IdeWindow;

    beforeAll(async () => {
      repo = createRepo({ "a.txt": "a\n", "src/b.txt": "b\n", "lib/b.txt": "b\n", ...filled(many, "old\n") });
      // A copy with no node_modules above it, as it is once installed.
      bin = join(scratchDir(), "dist/bin.js");
      cpSync(dirname(BIN), dirname(bin), { recursive: true });
      const server = await startCodeServer(CODE_SERVER, repo.dir);
      ({ order } = server);
      cdp = await startBrowser(chromium, server.url);
      await order("integrated");
      window = await connectIde({ cdp, timeout: 60_000 });
    }, 300_000);
    afterAll(() => window?.disconnect());

    const vetdiff = (args, { env = {}, cwd = repo.dir } = {}) =>
      new Promise((resolve) => {
        execFile(
          process.execPath,
          [bin, ...args],
          { cwd, env: { ...repo.env, ...env } },
          (error, stdout, stderr) =>
            resolve({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
        );
      });
    const ide = (args, options = {}) => vetdiff(["ide", ...args, "--cdp", cdp, "--timeout", "60"], options);
    const json = async (args, options = {}) => (await ide([...args, "--format", "json"], options)).json();
    const pending = async () =>
      (await vetdiff(["changes", "--format", "json"])).json().files.map(({ path }) => path);
    const edit = async (files) => {
      await eventually(async () => expect(await order("edit", files)).toBe(true));
      await eventually(() =>
        expect(Object.keys(files).map((path) => repo.read(path))).toEqual(Object.values(files)),
      );
    };

    /** Types a line, and waits until a prompt has followed it. */
    const type = async (line) => {
      const prompts = () => window.page.evaluate(() => globalThis.prompts);
      const before = await prompts();
      await order("type", line);
      await eventually(async () => expect(await prompts()).toBeGreaterThan(before));
      return readTerminal(window.page, { timeout: 60_000 });
    };
    const openTerminal = async (acceleration) => {
      await order("command", ["workbench.action.terminal.killAll"]);
      await window.page.locator(".terminal-wrapper").waitFor({ state: "detached", timeout: 60_000 });
      await order("set", ["terminal.integrated.gpuAcceleration", acceleration]);
      await order("terminal", "/bin/bash");
      await eventually(async () => expect(await order("integrated")).toBe(true));
      await eventually(async () => expect((await readTerminal(window.page)).lastOutput).toMatch(/[#$] $/));
      await window.page.locator(".terminal-wrapper.active").evaluate(({ xterm }) => {
        globalThis.prompts = 0;
        xterm.parser.registerOscHandler(633, (data) => {
          if (data === "B") globalThis.prompts++;
          return false;
        });
      });
      const rows = window.page.locator(".terminal-wrapper.active .xterm-rows");
      await eventually(async () => expect((await rows.count()) > 0).toBe(acceleration === "off"));
    };

    test.each([
      ["DOM", "off"],
      ["WebGL", "on"],
    ])("reads output and exit codes under the %s renderer", async (_, acceleration) => {
      await openTerminal(acceleration);
      const lines = [
        `${"x ".repeat(200)}y`,
        "漢".repeat(101),
        ...Array.from({ length: 99 }, (_, index) => index + 1),
      ];
      repo.write({ ".git/lines": `${lines.join("\n")}\n` });
      const whole = { running: false, truncated: false, source: "command" };
      const command = "cat .git/lines";
      expect(await type(command)).toEqual({ ...whole, command, exitCode: 0, lastOutput: lines.join("\n") });
      expect(await type("sh -c 'printf no; exit 3'")).toMatchObject({
        ...whole,
        exitCode: 3,
        lastOutput: "no",
      });
      expect(await type("")).toMatchObject({ exitCode: 3 });
      for (const unrecorded of ["(exit 4)", "\\false"]) {
        expect(await type("true")).toMatchObject({ exitCode: 0, lastOutput: "" });
        expect(await type(unrecorded)).not.toHaveProperty("exitCode");
      }
      const long = await type("seq 3000");
      expect(long).toMatchObject({ exitCode: 0, truncated: true });
      expect(long.lastOutput).toMatch(/^(19|20)\d\d\n[\d\n]+\n3000$/);
    });

    test("terminal read exits 0, 1 or 2, waits, and hides secrets", async () => {
      await openTerminal("off");
      const token = fakeToken();
      await type(`echo token=${token}`);
      const passed = await ide(["terminal", "read"]);
      expect(passed).toMatchObject({ code: 0, stdout: expect.stringMatching(/^token=.*REDACTED/) });
      expect(passed.stdout + passed.stderr).not.toContain(token.slice(8));

      await order("type", "echo started; read -r; echo ended; false");
      await eventually(async () => expect((await readTerminal(window.page)).lastOutput).toBe("started"));
      const waiting = ide(["terminal", "read", "--wait"]);
      const running = await ide(["terminal", "read", "--format", "json"]);
      expect([running.code, running.json()]).toMatchObject([
        2,
        { running: true, exit_code: null, last_output: "started" },
      ]);
      await order("type", "");
      expect(await waiting).toMatchObject({ code: 1, stdout: "started\n\nended\n" });
      await order("command", ["workbench.action.terminal.killAll"]);
    });

    test("keeps the matching files only, undoes the rest, and takes that back", async () => {
      await edit({
        "src/b.txt": "src\n",
        "lib/b.txt": "lib\n",
        "new.txt": "new\n",
        ...filled(many, "new\n"),
      });
      expect((await json(["apply", "--review"])).error.code).toBe("NO_SNAPSHOT");
      // The list shows six rows, and this is the last of ten.
      expect(await json(["apply", "src/*.txt"])).toMatchObject({
        pressed: ["Keep"],
        files: ["src/b.txt"],
        changed: [],
      });

      const undone = ["lib/b.txt", ...many, "new.txt"];
      expect(await json(["undo"])).toMatchObject({
        outcome: "undone",
        files: undone,
        changed: undone,
        notices: [],
      });
      expect(["src/b.txt", "lib/b.txt", many[6]].map((path) => repo.read(path))).toEqual([
        "src\n",
        "b\n",
        "old\n",
      ]);
      expect(repo.exists("new.txt")).toBe(false);

      expect((await vetdiff(["undo"])).stdout).toContain("ide undo in 9 files");
      expect(["lib/b.txt", "new.txt"].map((path) => repo.read(path))).toEqual(["lib\n", "new\n"]);
    });

    test("waits for the agent, and answers a dialog but not a notification", async () => {
      await order("notify", "Delete everything?");
      await order("hold");
      const editing = edit({ "a.txt": "first\n", "src/b.txt": "first\n" });
      const frame = await findAgentPanel(window.page, { timeout: 60_000 });
      await frame.getByText("2 files changed").waitFor({ timeout: 60_000 });
      await expect(applyCodeChanges(frame, undefined, { timeout: 200 })).rejects.toMatchObject({
        code: "BUSY",
      });
      await order("release");
      await editing;
      const overrides = { vscode: { undoAll: ["Undo All Edits"] } };
      expect((await undoLastAction(frame, { overrides, timeout: 60_000 })).pressed).toEqual([
        "Undo All Edits",
      ]);
      await eventually(() => expect([repo.read("a.txt"), repo.read("src/b.txt")]).toEqual(["a\n", "src\n"]));
      expect(await frame.locator(".notification-toast", { hasText: "Delete everything?" }).count()).toBe(1);
    });

    test("--review keeps on a pass, waits out an outage, and undoes on a failure", async () => {
      await vetdiff(["snapshot", "--force"]);
      await edit({ "a.txt": "good\n" });
      const other = createRepo({ "a.txt": "a\n" });
      await vetdiff(["snapshot"], { cwd: other.dir });
      expect((await json(["apply", "--review"], { cwd: other.dir })).error.code).toBe("IDE_WRONG_FOLDER");

      const down = await startModel(() => (response) => response.writeHead(400).end("{}"));
      const undecided = await ide(["apply", "--review"], { env: down.env });
      expect(undecided).toMatchObject({
        code: 2,
        stdout: expect.stringContaining("neither kept nor undone"),
      });

      const model = await startModel();
      const kept = await json(["apply", "--review"], { env: model.env });
      expect(kept).toMatchObject({
        outcome: "kept",
        files: ["a.txt"],
        journalled: true,
        review: { verdict: "pass" },
      });
      expect(model.requests[0].prompt).toContain("good");
      expect([repo.read("a.txt"), await pending()]).toEqual(["good\n", []]);

      await vetdiff(["snapshot"]);
      const leak = `token = "${fakeToken()}"\n`;
      await edit({ "a.txt": leak });
      const failed = await ide(["apply", "--review"]);
      expect(failed).toMatchObject({
        code: 1,
        stdout: expect.stringMatching(/GitHub.*Undid the edits to a\.txt/s),
      });
      expect(repo.read("a.txt")).toBe("good\n");
      await vetdiff(["undo"]);
      expect([repo.read("a.txt"), await pending()]).toEqual([leak, ["a.txt"]]);
    });
  },
);
