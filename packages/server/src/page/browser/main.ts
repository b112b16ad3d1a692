import { errorBox, html } from "@vetdiff/reporters";
import { hashOf, readAddress } from "./address.js";
import { call, toApiError, type Visit } from "./api.js";
import { byId, closest, fill, find, toast } from "./dom.js";
import { showHome } from "./home.js";
import { showReview } from "./review.js";
import { getToken, setToken, shareToken, takeToken } from "./token.js";
import type { View } from "./view.js";

const main = find("main", HTMLElement);
let current: { visit: Visit; leave: AbortController; view?: View } | undefined;

takeToken();
shareToken(open);
addEventListener("hashchange", onAddress);
addEventListener("keydown", onKey);
byId("show-keys").onclick = () => find("#keys", HTMLDialogElement).showModal();
void open();

function onAddress(): void {
  takeToken();
  const address = readAddress(location.hash);
  const { review, repository } = current?.visit.address ?? {};
  const move = review === address.review && repository === address.repository && current?.view?.move;
  if (move) move(address);
  else void open();
}

async function open(): Promise<void> {
  current?.leave.abort();
  const leave = new AbortController();
  const address = readAddress(location.hash);
  const onBadToken = () => {
    leave.abort();
    askForToken();
  };
  const visit = { address, signal: leave.signal, onBadToken };
  current = { visit, leave };
  toast(null);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("");
  find("#home", HTMLAnchorElement).href = hashOf({ repository: address.repository });
  document.title = "vetdiff";
  if (!getToken()) return askForToken();
  fill(main, html`<p class="empty" role="status">Loading…</p>`);
  // The view itself reports what stops this.
  showRepositories(visit).catch(() => undefined);
  try {
    const view = await (address.review ? showReview(visit, main, address.review) : showHome(visit, main));
    if (!leave.signal.aborted) current.view = view;
  } catch (error) {
    if (leave.signal.aborted) return;
    fill(
      main,
      html`<div class="empty"><h1>This cannot be shown</h1>${errorBox(toApiError(error))}<button id="retry">Try again</button></div>`,
    );
    byId("retry").onclick = open;
  }
}

async function showRepositories(visit: Visit): Promise<void> {
  type Repository = { id: string; name: string; branch: string | null };
  const { repositories } = await call<{ repositories: Repository[] }>(visit, "GET", "/repositories");
  const label = ({ name, branch }: Repository) => (branch ? `${name} · ${branch}` : name);
  const place = byId("repository");
  if (repositories.length === 1) return fill(place, repositories.map(label));
  const options = repositories.map(
    (each) =>
      html`<option value="${each.id}" ${each.id === visit.address.repository && "selected"}>${label(each)}</option>`,
  );
  const focused = place.contains(document.activeElement);
  fill(place, html`<select aria-label="Repository">${options}</select>`);
  const select = find("select", HTMLSelectElement, place);
  select.onchange = () => location.assign(hashOf({ repository: select.value }));
  if (focused) select.focus();
}

function askForToken(): void {
  const title = getToken() ? "The server refused this token" : "This page needs its token";
  if (current) current.view = undefined;
  fill(
    main,
    html`<form class="empty" id="token"><h1>${title}</h1><p>Open the address that <code class="span">vetdiff serve</code> printed when it last started, or paste it here.</p>
<label class="field">Address or token<input type="password" autocomplete="off" required></label><button class="primary">Continue</button></form>`,
  );
  const input = find("#token input", HTMLInputElement);
  input.focus();
  byId("token").onsubmit = (event) => {
    event.preventDefault();
    setToken(input.value);
    void open();
  };
}

function onKey(event: KeyboardEvent): void {
  const { key, repeat } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  const typing = closest(event, "input:not([type=checkbox]), select");
  if (typing && key !== "Escape") return;
  if (key === "Enter" && closest(event, "a, button, summary, input")) return;
  // A key that is held down may move, and must not write or spend twice.
  if (repeat && key !== "j" && key !== "k") return;
  if (key === "Escape") {
    toast(null);
    typing?.blur();
  }
  const home = () => byId("home").click();
  const keys: View["keys"] = { "?": () => byId("show-keys").click(), b: home, ...current?.view?.keys };
  if (!keys[key]) return;
  event.preventDefault();
  keys[key]();
}
