import { html, logo, reviewStyles } from "@vetdiff/reporters";
import { Hono } from "hono";
import { pageStyles } from "./styles.js";

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-cache",
};

/** The page's files. They hold nothing of any repository, so they need no token. */
export function pageRoutes(): Hono {
  const send = (type: string, body: string) =>
    new Response(body, { headers: { ...HEADERS, "content-type": `${type}; charset=utf-8` } });
  return new Hono()
    .get("/", () => send("text/html", shell()))
    .get("/page.css", () => send("text/css", reviewStyles() + pageStyles()))
    .get("/page.js", async () => send("text/javascript", (await import("#page-script")).default))
    .get("/icon.svg", () =>
      send("image/svg+xml", logo().markup.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')),
    );
}

function shell(): string {
  const keys = [
    ["j k", "Next and previous issue, or review"],
    ["Enter", "Drill down into the issue, or open the review"],
    ["a", "Apply the suggested patch"],
    ["i", "Dismiss the issue, or restore it"],
    ["u", "Undo the last apply or dismissal"],
    ["/", "Filter by text"],
    ["Esc", "Clear the filter, or close a message"],
    ["b", "Back to the reviews"],
    ["n", "In the list of reviews, start one"],
    ["?", "These keys"],
  ].map(
    ([names = "", text]) =>
      html`<dt>${names.split(" ").map((key) => html`<kbd>${key}</kbd> `)}</dt><dd>${text}</dd>`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>vetdiff</title><link rel="icon" href="/icon.svg"><link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script></head>
<body><header class="bar"><span class="brand">${logo()}vetdiff</span><a id="home" href="#/">Reviews</a><span id="repository"></span>
<button id="show-keys" type="button" aria-keyshortcuts="?">Keys <kbd aria-hidden="true">?</kbd></button></header>
<main><noscript><p class="empty">This page needs JavaScript. <code class="span">vetdiff show-review --format html</code> writes one that does not.</p></noscript></main>
<div id="toast" role="status"></div>
<dialog id="keys" aria-labelledby="keys-title"><form method="dialog"><h2 id="keys-title">Keys</h2><dl>${keys}</dl><footer><button>Close</button></footer></form></dialog>
<dialog id="dismiss" aria-labelledby="dismiss-title"><form method="dialog"><h2 id="dismiss-title">Dismiss this issue</h2><p id="dismissed-issue"></p>
<label class="field">Reason<input name="reason" maxlength="500" autocomplete="off" placeholder="Why is this not a problem?"></label>
<p class="facts">Later reviews will leave it out.</p><footer><button class="primary" value="dismiss">Dismiss</button><button value="">Keep</button></footer></form></dialog>
</body></html>`.markup;
}
