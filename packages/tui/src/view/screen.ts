import type { State } from "../state.js";
import { footerRows, headerRows, verdictSpan } from "./bars.js";
import { diffPane } from "./diff.js";
import { layOut, type Pane, type Size } from "./layout.js";
import { listPane } from "./list.js";
import { detailsPane, pagePane } from "./pages.js";
import { fit, type Row, span, tail, widthOf } from "./spans.js";

const SMALLEST = { width: 24, height: 8 };

/** Exactly the terminal's rows and columns. */
export function drawScreen(state: State): Row[] {
  const { width, height } = state;
  const footer = footerRows(state);
  const small = width < SMALLEST.width || height < SMALLEST.height;
  const above = small
    ? [[verdictSpan(state)], [span("Too small", "dim")]]
    : [...headerRows(state), ...body(state)];
  const rows = Array.from({ length: Math.max(0, height - footer.length) }, (_, y) => above[y] ?? []);
  return [...rows, ...footer].slice(-height).map((row) => fit(row, width));
}

function body(state: State): Row[] {
  const layout = layOut(state);
  if (state.page) return boxed(state, layout.page, pagePane);
  const list = boxed(state, layout.list, listPane);
  const diff = boxed(state, layout.diff, diffPane);
  const details = boxed(state, layout.details, detailsPane);
  if (layout.shape === "narrow") return [...list, ...diff];
  return layout.shape === "wide" ? beside(list, [...diff, ...details]) : [...beside(list, diff), ...details];
}

function boxed(state: State, { width, height }: Size, draw: (state: State, inner: Size) => Pane): Row[] {
  if (height < 3) return [];
  const inner = width - 2;
  const { title, rows, note } = draw(state, { width: inner, height: height - 2 });
  const line = (text: string) => span(text, "dim");
  const heading = [span(" "), ...tail(title, inner - 4), span(" ")];
  const ending = tail(note ? [line(` ${note} `)] : [], inner - 2);
  const rule = (label: Row) => "─".repeat(Math.max(0, inner - 1 - widthOf(label)));
  return [
    [line("╭─"), ...heading, line(`${rule(heading)}╮`)],
    ...Array.from({ length: height - 2 }, (_, y) => [line("│"), ...fit(rows[y] ?? [], inner), line("│")]),
    [line(`╰${rule(ending)}`), ...ending, line("─╯")],
  ];
}

function beside(left: Row[], right: Row[]): Row[] {
  return left.map((row, y) => [...row, ...(right[y] ?? [])]);
}
