import type { IdeProfile } from "../profiles.js";
import type { Element, Window } from "./dom.js";

export interface TerminalState {
  /** As it was printed, secrets included, with wrapped lines joined. `source` says how much it covers. */
  lastOutput: string;
  /** From shell integration. Absent when it is unknown, which is not a success. */
  exitCode?: number;
  command?: string;
  running: boolean;
  /** The output's start has left the buffer, or may have. */
  truncated: boolean;
  /** The last command's output; or, when that cannot be told apart, the whole buffer or only the rows in view. */
  source: "command" | "buffer" | "screen";
}

/** Its line is -1 once that has left the buffer. */
type Marker = { line: number } | undefined;

interface Lines {
  length: number;
  getLine(
    row: number,
  ): { isWrapped: boolean; translateToString(trim: boolean, from?: number, to?: number): string } | undefined;
}

/** VS Code's record of commands, which its shell integration feeds. It is private, so every part may be absent. */
interface Detection {
  commands?: {
    command?: string;
    exitCode?: number;
    timestamp?: number;
    startX?: number;
    promptStartMarker: Marker;
    marker: Marker;
    executedMarker: Marker;
    endMarker: Marker;
  }[];
  executingCommand?: string;
  currentCommand?: { commandStartMarker: Marker; commandStartX?: number; commandExecutedMarker: Marker };
}

interface Xterm {
  rows: number;
  options: { scrollback?: number };
  buffer: { active: Lines; normal: Lines };
  _addonManager?: {
    _addons?: { instance?: { capabilities?: { get?(id: number): Detection | undefined } } }[];
  };
}

/** Remembers the terminal that was read first. */
export interface Held {
  xterm?: Xterm;
}

/** Reads the terminal that is held, or else the one in view. It runs in the window. */
export function readXterm(
  held: Held,
  profile: Pick<IdeProfile, "terminal" | "terminalRows">,
): TerminalState | null {
  const { document } = globalThis as unknown as Window;
  const COMMAND_DETECTION = 2;
  const inView = (selector: string): (Element & { xterm?: Xterm })[] =>
    [...document.querySelectorAll(selector)].filter((one) =>
      one.checkVisibility({ checkVisibilityCSS: true }),
    );
  const detectionOf = (xterm: Xterm | undefined) =>
    xterm?._addonManager?._addons
      ?.map(({ instance }) => instance?.capabilities?.get?.(COMMAND_DETECTION))
      .find((one) => Array.isArray(one?.commands));
  // Of split terminals: the one with the keyboard, or else the one that last ran something.
  const rank = (wrapper: Element & { xterm?: Xterm }) => {
    if (wrapper.contains(document.activeElement)) return Number.MAX_VALUE;
    const detection = detectionOf(wrapper.xterm);
    return detection?.executingCommand === undefined
      ? (detection?.commands?.at(-1)?.timestamp ?? 0)
      : Date.now();
  };
  const wrappers = profile.terminal.map((selector) => inView(selector).filter((one) => one.xterm?.buffer));
  held.xterm ??= wrappers.find((list) => list.length > 0)?.sort((a, b) => rank(b) - rank(a))[0]?.xterm;
  const { xterm } = held;
  if (!xterm) {
    const [rows] = profile.terminalRows.flatMap(inView);
    if (!rows) return null;
    const text = [...rows.children].map((row) => row.textContent.replaceAll("\u00a0", " ").trimEnd());
    return { lastOutput: text.join("\n").trimEnd(), running: false, truncated: true, source: "screen" };
  }

  const { active, normal } = xterm.buffer;
  const rowAt = (row = -1, from?: number, to?: number) =>
    (row >= 0 && normal.getLine(row)?.translateToString(true, from, to)) || "";
  const read = (lines: Lines, from: number, to: number) => {
    let text = "";
    for (let row = Math.max(from, 0); row < to; row++) {
      const line = lines.getLine(row);
      text +=
        (line?.isWrapped || row === Math.max(from, 0) ? "" : "\n") + (line?.translateToString(true) ?? "");
    }
    return text;
  };
  const trimmed = (text: string) => text.replace(/\n+$/, "");
  const everything = (): TerminalState => ({
    lastOutput: trimmed(read(active, 0, active.length)),
    running: false,
    truncated: active !== normal || normal.length >= xterm.rows + (xterm.options.scrollback ?? 0),
    source: "buffer",
  });

  const detection = detectionOf(xterm);
  const current = detection?.currentCommand;
  if (detection?.executingCommand !== undefined) {
    const from = active === normal ? (current?.commandExecutedMarker?.line ?? -1) : -1;
    const lastOutput = trimmed(read(active, from, active.length));
    return {
      lastOutput,
      command: detection.executingCommand,
      running: true,
      truncated: from < 0,
      source: "command",
    };
  }
  // Enter on an empty line is recorded too. So is a bare subshell, with no text, so the screen decides.
  const last = detection?.commands?.findLast(
    ({ command, exitCode, marker, startX }) =>
      command || exitCode !== undefined || (marker?.line ?? -1) < 0 || rowAt(marker?.line, startX).trim(),
  );
  if (!last) return everything();
  const [from, to] = [last.executedMarker?.line ?? -1, last.endMarker?.line ?? -1];

  // A command that starts with a backslash is not recorded, and must not get the code of the one before.
  const promptRow = current?.commandStartMarker?.line ?? -1;
  const promptEnd = rowAt(promptRow, 0, current?.commandStartX).slice(-2);
  if (read(normal, to === from + 1 ? from : to, promptRow).includes(`${promptEnd}\\`)) return everything();

  // Output with no final newline shares its row with the next prompt, which starts as the last one did.
  const promptStart = last.promptStartMarker?.line;
  const prompt = rowAt(promptStart, 0, promptStart === last.marker?.line ? last.startX : undefined);
  const shared = rowAt(to);
  let known = prompt.length;
  while (known > 3 && !shared.includes(prompt.slice(0, known))) known--;
  const unfinished = prompt ? shared.slice(0, Math.max(shared.indexOf(prompt.slice(0, known)), 0)) : "";
  const joint = from === to || normal.getLine(Math.max(to, 0))?.isWrapped ? "" : "\n";
  return {
    lastOutput: trimmed(read(normal, from, to) + joint + unfinished),
    ...(typeof last.exitCode === "number" && { exitCode: last.exitCode }),
    ...(last.command && { command: last.command }),
    running: false,
    truncated: from < 0,
    source: "command",
  };
}
