import type { Issue } from "@vetdiff/core";
import { html, type Markup, severityChips } from "@vetdiff/reporters";
import { byId, fill, find } from "./dom.js";

export function filterControls(): Markup {
  return html`<div class="search"><input id="text" type="search" placeholder="Filter (press /)" aria-label="Filter by text" aria-keyshortcuts="/" autocomplete="off">
<select id="source" aria-label="Filter by source"></select></div><p id="kept" class="facts"></p>`;
}

/** Offers the severities and sources that the issues have, and keeps what the person chose. */
export function offerFilters(issues: Issue[]): void {
  const select = find("#source", HTMLSelectElement);
  const chosen = select.value;
  const names = [...new Set(issues.flatMap(({ sources }) => sources))].sort();
  if (select.dataset.names !== names.join()) {
    select.dataset.names = names.join();
    const options = names.map((name) => html`<option ${name === chosen && "selected"}>${name}</option>`);
    fill(select, [html`<option value="">All sources</option>`, options]);
  }
  const focused = document.querySelector<HTMLInputElement>("#chips :focus")?.value;
  fill(byId("chips"), severityChips(issues, new Set(severitiesOff())));
  if (focused) document.querySelector<HTMLElement>(`#chips [value=${focused}]`)?.focus();
}

/** The filters as they stand. `words` is the issue's text, from `searchText`. */
export function currentFilter(): (issue: Issue, words: string) => boolean {
  const off = severitiesOff();
  const source = find("#source", HTMLSelectElement).value;
  const wanted = find("#text", HTMLInputElement).value.toLowerCase().split(/\s+/);
  return (issue, words) =>
    !off.includes(issue.severity) &&
    (!source || issue.sources.includes(source)) &&
    wanted.every((word) => words.includes(word));
}

export function clearFilters(): void {
  find("#text", HTMLInputElement).value = "";
  find("#source", HTMLSelectElement).value = "";
  for (const chip of document.querySelectorAll<HTMLInputElement>("#chips input")) chip.checked = true;
}

export function searchText(issue: Issue): string {
  const { title, file, rationale, recommendation, category, quote, fingerprint } = issue;
  return [title, file, rationale, recommendation, category, quote, fingerprint].join("\n").toLowerCase();
}

function severitiesOff(): string[] {
  return [...document.querySelectorAll<HTMLInputElement>("#chips input:not(:checked)")].map(
    ({ value }) => value,
  );
}
