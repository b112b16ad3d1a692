import { VetdiffError } from "@vetdiff/core";
import type { Page } from "playwright-core";
import { type IdeOptions, profilesOf } from "./options.js";
import { type Held, readXterm, type TerminalState } from "./page/read-xterm.js";
import { poll, withTimeout } from "./wait.js";

export type { TerminalState };

export interface TerminalOptions extends IdeOptions {
  /** How long to wait for a running command to end, in milliseconds. It is then given as it stands. */
  wait?: number;
}

/** Reads the terminal that is in view, without taking the keyboard or the clipboard. */
export async function readTerminal(page: Page, options: TerminalOptions = {}): Promise<TerminalState> {
  const profiles = profilesOf(options);
  const selectors = {
    terminal: [...new Set(profiles.flatMap(({ terminal }) => terminal))],
    terminalRows: [...new Set(profiles.flatMap(({ terminalRows }) => terminalRows))],
  };
  // A wait stays with one terminal, or a click on another would give that one's exit code.
  const held = await withTimeout(options, () => page.evaluateHandle((): Held => ({})));
  const read = async () => {
    const state = await poll(options, () => withTimeout(options, () => held.evaluate(readXterm, selectors)));
    if (state) return state;
    throw new VetdiffError("IDE_NO_TERMINAL", "The window shows no terminal that can be read.", {
      hint: "Open one with View > Terminal. One whose panel is hidden cannot be read.",
    });
  };
  try {
    if (!options.wait) return await read();
    const ended = await poll({ ...options, timeout: options.wait }, async () => {
      const state = await read();
      return !state.running && state;
    });
    return ended ?? (await read());
  } finally {
    // Not awaited, since a frozen window would never answer.
    held.dispose().catch(() => {});
  }
}
