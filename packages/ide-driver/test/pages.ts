import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { onCleanUp } from "@vetdiff/testkit";

// A pressed element notes its `data-id`, removes the nearest `data-gone`, and writes `data-write` to the disk.
const SCRIPT = `<script>
  window.pressed = [];
  addEventListener("click", ({ target }) => {
    const { id, write, then } = target.closest("[data-id]").dataset;
    pressed.push(id);
    if (write) fetch("/write", { method: "POST", body: write });
    if (then) eval(then);
    else target.closest("[data-gone]")?.remove();
  });
</script>`;

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close().closeAllConnections());
  return { server, port: server.address().port, origin: `http://127.0.0.1:${server.address().port}` };
}

/** Serves `pages`, which a test fills in, with real xterm.js. */
export async function servePages() {
  const site = { pages: {}, write: (_files) => {} };
  const xterm = (path) => readFileSync(createRequire(import.meta.url).resolve(`@xterm/xterm/${path}`));
  const { origin, port } = await listen(async (request, response) => {
    const [path] = request.url.split("?");
    if (path === "/write") site.write(JSON.parse(await text(request)));
    if (path === "/xterm.js") return response.end(xterm("lib/xterm.js"));
    if (path === "/xterm.css") return response.end(xterm("css/xterm.css"));
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html>${SCRIPT}${site.pages[path] ?? ""}`);
  });
  return Object.assign(site, { origin, otherSite: `http://webview.test:${port}` });
}

/** A code block with a header, and buttons that each take it away. */
export function card(file, ...names) {
  const buttons = names.map((name) => `<button data-id="${name} ${file}">${name}</button>`).join("");
  return `<div data-gone><header><span>${file}</span><div>${buttons}</div></header><pre><b>other.ts</b></pre></div>`;
}
