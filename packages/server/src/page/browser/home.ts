import type { Review } from "@vetdiff/core";
import { errorBox, html, verdictBadge } from "@vetdiff/reporters";
import { plural } from "@vetdiff/utils";
import { hashOf } from "./address.js";
import { call, toApiError, type Visit } from "./api.js";
import { byId, create, fill, find, localTime, setChildren, toast } from "./dom.js";
import { startForm } from "./start-form.js";
import type { View } from "./view.js";

const REFRESH_MS = 3000;

type Row = Pick<Review, "id" | "created_at" | "change" | "branch" | "model" | "summary"> & {
  verdict: Review["verdict"] | null;
  issue_count: number;
};

/** The history, kept fresh since hooks and agents add to it, beside the form that starts a review. */
export async function showHome(visit: Visit, main: HTMLElement): Promise<View> {
  const load = async () => (await call<{ reviews: Row[] }>(visit, "GET", "/reviews")).reviews;
  const first = await load();
  fill(
    main,
    html`<div class="home"><section><h1 tabindex="-1">Reviews</h1><div class="panel"><ol id="history" aria-label="Reviews"></ol>
<div class="empty" id="no-reviews"><h2>No reviews yet</h2><p>Start one here, or run <code class="span">vetdiff</code> in the repository. Each is kept, with its diff.</p></div></div></section></div>`,
  );
  find(".home", HTMLElement).append(startForm(visit));
  document.title = "Reviews · vetdiff";
  scrollTo(0, 0);
  if (document.activeElement === document.body) find("h1", HTMLElement).focus();

  let items = new Map<string, HTMLElement>();
  const draw = (rows: Row[]) => {
    items = new Map(
      rows.map((row) => [JSON.stringify(row), items.get(JSON.stringify(row)) ?? itemOf(row, visit)]),
    );
    setChildren(byId("history"), [...items.values()]);
    byId("no-reviews").hidden = rows.length > 0;
  };
  draw(first);
  let failed = false;
  const refresh = async () => {
    const rows = await load().catch(toApiError);
    if (visit.signal.aborted) return;
    const fails = !Array.isArray(rows);
    if (!fails) draw(rows);
    if (fails !== failed) toast(fails && errorBox(rows));
    failed = fails;
  };
  // Counted from each answer, so that requests do not pile up on a slow server.
  const refreshLater = () =>
    setTimeout(async () => {
      if (visit.signal.aborted) return;
      if (!document.hidden) await refresh();
      refreshLater();
    }, REFRESH_MS);
  refreshLater();

  const step = (by: number) => {
    const links = [...byId("history").querySelectorAll<HTMLElement>("a")];
    const at = links.findIndex((link) => link.matches(":focus"));
    links[Math.max(0, at + by)]?.focus();
  };
  return {
    keys: { j: () => step(1), k: () => step(-1), n: () => find("#start select", HTMLElement).focus() },
  };
}

function itemOf(row: Row, { address }: Visit): HTMLElement {
  const about = [row.branch, row.summary || row.model || "Local checks only"].filter(Boolean).join(" · ");
  return create(html`<li><a href="${hashOf({ ...address, review: row.id })}">${verdictBadge(row.verdict ?? "Running")}<strong>${row.change.label}</strong>
<span class="facts">${plural(row.issue_count, "issue")}</span><span class="about">${about}</span><span class="facts">${localTime(row.created_at)}</span></a></li>`);
}
