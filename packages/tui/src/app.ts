import { type Key, useInput } from "ink";
import { useLayoutEffect, useSyncExternalStore } from "react";
import { press } from "./keys.js";
import type { Session } from "./session.js";
import type { Terminal } from "./terminal.js";
import { drawScreen } from "./view/screen.js";

const NAMED: [keyof Key, string][] = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["leftArrow", "left"],
  ["rightArrow", "right"],
  ["pageUp", "page-up"],
  ["pageDown", "page-down"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["escape", "escape"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  // Ink's name for what most terminals send for Backspace.
  ["delete", "backspace"],
];
const CONTROLS: Record<string, string> = { "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace" };
const PASTE: Record<string, string> = { "[200~": "paste-start", "[201~": "paste-end" };

/**
 * Ink reads the keys and runs the life cycle. The rows go round its renderer, which takes each cell apart
 * and so costs several times all the rest, and which wipes the scrollback for a frame that fills the screen.
 */
export function App({ session, terminal }: { session: Session; terminal: Terminal }): null {
  useSyncExternalStore(session.subscribe, session.version);
  // Ink unmounts as the process exits, so this restores the terminal even then.
  useLayoutEffect(() => () => terminal.leave(), [terminal]);
  useInput((input, key) => {
    for (const name of keysOf(input, key)) {
      if (name === "ctrl-l") terminal.forget();
      press(session, name);
    }
  });
  useLayoutEffect(() => terminal.paint(drawScreen(session.state, session.highlighter)));
  return null;
}

/** A key is one character or a longer name. Keys that come fast arrive as one input. */
function keysOf(input: string, key: Key): string[] {
  const named = NAMED.find(([flag]) => key[flag])?.[1] ?? (Object.hasOwn(PASTE, input) && PASTE[input]);
  if (named) return [named];
  if (key.ctrl) return [`ctrl-${input}`];
  if (key.meta || /^\[[\d;]*[A-Z~]$/.test(input)) return [];
  return [...input].map(
    (character) =>
      CONTROLS[character] ??
      (character < " " ? `ctrl-${String.fromCharCode(character.charCodeAt(0) + 96)}` : character),
  );
}
