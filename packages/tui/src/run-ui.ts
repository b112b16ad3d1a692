import { Writable } from "node:stream";
import type { WriteStream } from "node:tty";
import { throwIfAborted, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { getReview } from "@vetdiff/sdk";
import { render } from "ink";
import { createElement } from "react";
import { openSaved, startReview } from "./actions/review.js";
import { reviewTurn } from "./actions/turn.js";
import { App } from "./app.js";
import type { UiOptions, UiResult } from "./options.js";
import { Session } from "./session.js";
import { Terminal } from "./terminal.js";

/** Takes over a terminal until the person quits, and leaves it as it was found. */
export async function runUi({
  stdin,
  stdout,
  color = true,
  resume,
  ...options
}: UiOptions): Promise<UiResult> {
  if (!stdin?.isTTY || !stdout?.isTTY) {
    throw new VetdiffError("INVALID_ARGUMENT", "`stdin` and `stdout` are not both a terminal.", {
      hint: "Without one, print `formatReview(await review())`.",
    });
  }
  const { cwd, env, signal } = options;
  const saved = resume === undefined ? null : await getReview({ cwd, env, signal, id: resume });
  throwIfAborted(signal);

  const terminal = new Terminal(stdout, color);
  const session = new Session(options, terminal.size());
  if (saved) openSaved(session, saved);
  else if (options.change?.kind === "turn") reviewTurn(session);
  else startReview(session, options.change ?? { kind: "staged" });

  const ink = render(createElement(App, { session, terminal }), {
    stdin,
    stdout: nowhere(),
    exitOnCtrlC: false,
    patchConsole: false,
  });
  const resize = () => {
    terminal.forget();
    session.update((state) => Object.assign(state, terminal.size()));
  };
  const interrupt = () => session.close(true);
  stdout.on("resize", resize);
  stdin.on("end", interrupt).on("error", interrupt);
  signal?.addEventListener("abort", interrupt);
  const exited = ink.waitUntilExit();
  session.closed.addEventListener("abort", () => ink.unmount());
  try {
    await exited;
  } catch (cause) {
    throw toVetdiffError(cause);
  } finally {
    session.close(true);
    stdout.off("resize", resize);
    signal?.removeEventListener("abort", interrupt);
    await session.settled();
    stdin.off("end", interrupt).off("error", interrupt);
  }
  const { review, error } = session.state.run;
  return { review, error, interrupted: session.interrupted };
}

/** For Ink's own, empty frames. Given no size, it would start a program to learn one. */
function nowhere(): WriteStream {
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  return Object.assign(sink, { columns: 80, rows: 24 }) as WriteStream;
}
