import { fileURLToPath } from "node:url";
import { spawn } from "@lydell/node-pty";
import { onCleanUp } from "@vetdiff/testkit";
import xterm from "@xterm/headless";

export const BIN = fileURLToPath(new URL("../../cli/dist/bin.js", import.meta.url));
export const KEY = { down: "\x1b[B", escape: "\x1b", ctrlC: "\x03" };

/** Runs the built program in a pseudo-terminal, whose screen an emulator keeps. */
export function openTerminal(repo, args, { env = {}, cols = 80, rows = 24 } = {}) {
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const options = { cols, rows, cwd: repo.dir, name: "xterm-256color", env: { ...repo.env, ...env } };
  const child = spawn(process.execPath, [BIN, ...args], options);
  let raw = "";
  let drawn = "";
  let running = true;
  child.onData((data) => {
    raw += data;
    emulator.write(data, () => {
      drawn += data;
    });
  });
  const exited = new Promise((resolve) =>
    child.onExit(({ exitCode }) => {
      running = false;
      emulator.write("", () => resolve(exitCode));
    }),
  );
  onCleanUp(() => running && child.kill("SIGKILL"));
  const lines = () =>
    Array.from({ length: emulator.rows }, (_, y) =>
      emulator.buffer.active.getLine(y).translateToString(true, 0, emulator.cols),
    );
  const text = () => lines().join("\n");

  /** Types, and waits for a whole frame that has everything wanted. */
  async function press(keys, ...wanted) {
    if (keys) child.write(keys);
    const has = (part) => (typeof part === "string" ? text().includes(part) : part.test(text()));
    const whole = () => drawn.lastIndexOf("\x1b[?2026l") > drawn.lastIndexOf("\x1b[?2026h");
    for (const deadline = Date.now() + 30_000; !(whole() && wanted.every(has)); ) {
      if (Date.now() > deadline || !running) throw new Error(`No ${wanted.join(" and ")} in:\n${text()}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return text();
  }

  return {
    child,
    emulator,
    exited,
    lines,
    text,
    press,
    raw: () => raw,
    see: (...wanted) => press("", ...wanted),
    quit(keys = "q") {
      child.write(keys);
      return exited;
    },
    resize(cols, rows) {
      emulator.resize(cols, rows);
      child.resize(cols, rows);
    },
    cell: (x, y) => emulator.buffer.active.getLine(y).getCell(x),
    restored: () =>
      emulator.buffer.active.type === "normal" &&
      emulator.modes.wraparoundMode &&
      !emulator.modes.bracketedPasteMode &&
      raw.lastIndexOf("\x1b[?25h") > raw.lastIndexOf("\x1b[?25l"),
  };
}
