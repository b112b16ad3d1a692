import type { WriteStream } from "node:tty";
import { encodeRow, type Row } from "./text/spans.js";

// The alternate screen, no cursor, no wrapping at the edge, and pasted text told from keys.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const BEGIN_FRAME = "\x1b[?2026h";
const END_FRAME = "\x1b[?2026l";

/** The alternate screen. Of each frame it writes only the rows that differ from the last. */
export class Terminal {
  private shown: string[] = [];
  private phase: "before" | "open" | "left" = "before";

  constructor(
    private readonly stdout: WriteStream,
    private readonly color: boolean,
  ) {}

  size(): { width: number; height: number } {
    return { width: this.stdout.columns || 80, height: this.stdout.rows || 24 };
  }

  /** After a resize, what is on the screen is unknown. */
  forget(): void {
    this.shown = [];
  }

  leave(): void {
    if (this.phase === "open") this.stdout.write(LEAVE);
    this.phase = "left";
  }

  paint(frame: readonly Row[]): void {
    if (this.phase === "left") return;
    const rows = frame.map((row) => encodeRow(row, this.color));
    const changed = rows
      .map((row, y) => (row === this.shown[y] ? "" : `\x1b[${y + 1};1H\x1b[2K${row}`))
      .join("");
    if (changed)
      this.stdout.write(`${this.phase === "before" ? ENTER : ""}${BEGIN_FRAME}${changed}${END_FRAME}`);
    this.phase = "open";
    this.shown = rows;
  }
}
