import type { Session } from "../session.js";
import { clamp, followSelection, type State, selectedIssue, shownIssues } from "../state.js";
import { diffWindow } from "../view/diff.js";
import { layOut } from "../view/layout.js";
import { pageOf } from "../view/pages.js";

const SIDE_STEP = 8;

export function select(state: State, by: number): void {
  const items = state.view === "hunks" ? state.hunks : shownIssues(state);
  const index = clamp(indexOf(state) + by, 0, items.length - 1);
  if (state.view === "hunks") state.hunk = index;
  else state.issue = shownIssues(state)[index]?.id ?? null;
  followSelection(state);
}

/** Scrolls the page if one is open, and otherwise the diff. */
export function scroll(state: State, by: number, unit: "rows" | "screens" = "rows"): void {
  const { page, diff } = layOut(state);
  const height = Math.max(1, (state.page ? page : diff).height - 2);
  const rows = unit === "rows" ? by : Math.sign(by) * Math.ceil(Math.abs(by) * height);
  if (state.page) {
    const last = pageOf(state, page.width - 4).rows.length - height;
    state.pageTop = clamp(clamp(state.pageTop, 0, last) + rows, 0, last);
    return;
  }
  const { top, lastTop } = diffWindow(state, height);
  state.scroll.top = clamp(top + rows, 0, lastTop);
}

/** Scrolls to where the drilldown starts, even while the model is still writing it. */
export function scrollToDrilldown(state: State): void {
  state.pageTop = pageOf(state, state.width - 4).drilldownAt ?? 0;
}

export function scrollSideways(state: State, by: number): void {
  state.scroll.left = Math.max(0, state.scroll.left + by * SIDE_STEP);
}

export function jumpToFile(state: State, direction: 1 | -1): void {
  const { document, top } = diffWindow(state, layOut(state).diff.height - 2);
  const starts = [...document.files.values()].map(({ from }) => from);
  state.scroll.top =
    (direction > 0 ? starts.find((row) => row > top) : starts.findLast((row) => row < top)) ?? top;
}

export function askQuery(session: Session): void {
  const submit = (query: string) => {
    session.state.query = query;
    if (query) findNext(session, 1);
  };
  session.state.prompt = { question: "Find:", text: "", submit };
}

/** Selects the next item whose path, title or id holds the query. With no query, every item does. */
export function findNext(session: Session, direction: 1 | -1): void {
  const { state } = session;
  const texts =
    state.view === "hunks"
      ? state.hunks.map(({ file, hunk }) => [file.path, ...hunk.issues.map(({ title }) => title)])
      : shownIssues(state).map(({ file, title, id }) => [file, title, id]);
  const from = indexOf(state);
  const query = state.query.toLowerCase();
  for (let step = 1; step <= texts.length; step++) {
    const index = (from + direction * step + texts.length) % texts.length;
    if (!texts[index]?.some((text) => text.toLowerCase().includes(query))) continue;
    select(state, index - from);
    return;
  }
  if (query) session.say("note", `Nothing in the list matches "${state.query}".`);
}

function indexOf(state: State): number {
  if (state.view === "hunks") return state.hunk;
  const selected = selectedIssue(state);
  return selected ? shownIssues(state).indexOf(selected) : 0;
}
