import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { changes, snapshot, undo } from "@vetdiff/sdk";
import { answer, createRepo, fakeToken, findChromium, scratchDir, startModel } from "@vetdiff/testkit";
import { startBrowser } from "@vetdiff/testkit/ide";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  actInIde,
  applyCodeChanges,
  connectIde,
  findAgentPanel,
  type IdeWindow,
  readTerminal,
  reviewInIde,
  undoLastAction,
} from "../src/index.js";
import { card, servePages } from "./pages.js";

const chromium = findChromium();
const patient = { timeout: 60_000 };
const brief = { timeout: 200 };

describe.skipIf(!chromium)("pages shaped like each IDE (needs chromium)", () => {
  let site: Awaited<ReturnType<typeof servePages>>;
  let cdp: string;
  let window: IdeWindow;
  let page: IdeWindow["page"];
  beforeAll(async () => {
    site = await servePages();
    site.pages["/"] = '<div class="monaco-workbench"></div>';
    cdp = await startBrowser(chromium, site.origin);
    window = await connectIde({ cdp, ...patient });
    ({ page } = window);
  });
  afterAll(() => window?.disconnect());

  const show = (body, query = "") => {
    const stray = '<button data-id="stray">Save</button>';
    site.pages["/"] = `<title>Main</title><div class="monaco-workbench">${stray}${body}</div>`;
    return page.goto(`${site.origin}/${query}`, patient);
  };
  const pressed = (frame = page) => frame.evaluate(() => globalThis.pressed);
  const fails = (promise, code, more = {}) => expect(promise).rejects.toMatchObject({ code, ...more });
  const antigravity = (body) => `<div class="antigravity-agent-side-panel">${body}</div>`;

  test("presses Apply or Save for the matching files, and no look-alike", async () => {
    const alike = ["Don't apply", "Apply all", "Save as", "Reapply", "Accept command"];
    site.pages["/cascade-panel.html"] = [
      card("src/a.ts", ...alike, "Apply", "Save"),
      card("src/b.ts", "Save"),
      card("src/a.tsx", "Apply"),
      card("src/c.ts", "Don't <span role=button>apply</span>"),
      '<div><button data-id="unnamed">Apply</button></div>',
      '<i data-lucide="undo2" data-id="first">↶</i><p data-gone><i data-lucide="undo2" data-id="last">↶</i></p>',
    ].join("");
    await show(`<iframe src="${site.otherSite}/cascade-panel.html"></iframe>`);
    // A new connection, to which a frame in another process is not yet known.
    const late = await connectIde({ cdp, ...patient });
    const frame = await findAgentPanel(late.page, patient);
    const files = ["src/a.ts", "src/b.ts"];
    expect(await applyCodeChanges(frame, "*.ts", patient)).toEqual({ pressed: ["Apply", "Save"], files });
    await fails(applyCodeChanges(frame, "other.ts", brief), "IDE_NO_BUTTON", {
      hint: "The panel has edits to src/a.tsx.",
    });
    await fails(applyCodeChanges(frame, ""), "INVALID_ARGUMENT");
    await undoLastAction(frame, patient);
    expect(await pressed(frame)).toEqual(["Apply src/a.ts", "Save src/b.ts", "last"]);
    await late.disconnect();
    expect(await pressed()).toEqual([]);
  });

  test("Antigravity: Accept all, but not its stale copy, and an undo that asks first", async () => {
    const accept = (id, style) =>
      `<span class="cursor-pointer" style="${style}" data-gone data-id="${id}">Accept all</span>`;
    await show(`${antigravity(`${accept("accept", "")}${accept("stale", "position:fixed;left:-999px")}
      <div role="button" data-tooltip-id="undo-tooltip-1" data-id="undo" data-then="ask.hidden = false" id="icon">↶</div>`)}
      <div role="dialog" id="ask" hidden><h2>Confirm Undo</h2><button data-id="no">Cancel</button>
      <button data-id="yes" data-then="ask.remove(); icon.remove()">Confirm</button></div>`);
    const frame = await findAgentPanel(page, patient);
    expect((await applyCodeChanges(frame, undefined, patient)).pressed).toEqual(["Accept all"]);
    await undoLastAction(frame, patient);
    expect(await pressed()).toEqual(["accept", "undo", "yes"]);
  });

  test("after Undo, only a question about the undo is answered", async () => {
    const undoAsks = async (question, options) => {
      await show(`${antigravity('<button id="undo" data-id="undo" data-then="ask.hidden = false">Undo</button>')}
        <div role="dialog" id="ask" hidden><button data-id="yes" data-then="ask.remove(); undo.remove()">Undo</button>${question}</div>`);
      return undoLastAction(page.mainFrame(), options);
    };
    for (const other of ["Delete it? You cannot undo this.", "Undo failed. Reload?", "Revert commit?", ""]) {
      await fails(undoAsks(other, brief), "IDE_NO_EFFECT", {
        message: `"Undo" was pressed, but the IDE asks: "${other}"`,
      });
      expect(await pressed()).toEqual(["undo"]);
    }
    await undoAsks("Do you want to <b>undo</b> these changes?", patient);
    await undoAsks("Rückgängig machen?", {
      ...patient,
      overrides: { antigravity: { question: ["Rückgängig"] } },
    });
    expect(await pressed()).toEqual(["undo", "yes"]);
  });

  test("Cursor: buttons that are divs, with their shortcuts", async () => {
    const edit = (file) => `<div class="composer-edit-file-review-wrapper" data-gone><span>${file}</span>
      <div class="anysphere-text-button" data-id="undo ${file}">Reject<kbd>⌘⌫</kbd></div>
      <div class="anysphere-button" data-id="keep ${file}">Keep Ctrl+⏎</div></div>`;
    await show(`<div class="composer-bar editor">${["a.py", "b.py", "c.py"].map(edit).join("")}
      <div class="anysphere-button composer-run-button" data-id="run">Run</div></div>`);
    const frame = await findAgentPanel(page, patient);
    await applyCodeChanges(frame, "b.py", patient);
    expect(await undoLastAction(frame, patient)).toEqual({
      pressed: ["Reject", "Reject"],
      files: ["a.py", "c.py"],
    });
    expect(await pressed()).toEqual(["keep b.py", "undo a.py", "undo c.py"]);
  });

  test("an extension's webview is taken only when asked for, and overrides are checked", async () => {
    site.pages["/outer"] = '<iframe id="active-frame" src="/inner"></iframe>';
    site.pages["/inner"] = card("a.ts", "Apply") + card("b.ts", "Übernehmen");
    await show('<iframe class="webview ready" src="/outer?extensionId=some.agent"></iframe>');
    await fails(findAgentPanel(page, brief), "IDE_NO_PANEL");
    await fails(applyCodeChanges(page.mainFrame(), undefined, brief), "IDE_NO_PANEL");
    const frame = await findAgentPanel(page, { ...patient, ide: "generic" });
    await applyCodeChanges(frame, undefined, patient);
    const overrides = { generic: { frames: ["extensionId=some.agent"], apply: ["Übernehmen"] } };
    await applyCodeChanges(await findAgentPanel(page, { ...patient, overrides }), "b.ts", {
      ...patient,
      overrides,
    });
    expect(await pressed(frame)).toEqual(["Apply a.ts", "Übernehmen b.ts"]);
    const wrong = { overrides: { vscode: { panel: ['div:has-text("x")'] } } };
    await fails(findAgentPanel(page, wrong), "INVALID_SETTINGS", {
      message: '"div:has-text("x")" is not a CSS selector.',
    });
  });

  test("no success without proof, and no press while the agent works or a dialog is open", async () => {
    const button = (then) => antigravity(`<button data-id="apply" data-then="${then}">Apply</button>`);
    for (const then of ["0", "target.textContent = 'Retry'", "target.parentElement.remove()"]) {
      await show(button(then));
      await fails(applyCodeChanges(page.mainFrame(), undefined, brief), "IDE_NO_EFFECT");
      expect(await pressed()).toEqual(["apply"]);
    }
    const dialog = '<div role="dialog">Delete it? <button data-id="yes">Yes</button></div>';
    const waiting = card("a.ts", "Undo");
    for (const body of [antigravity(`<p aria-busy="true">…</p>${waiting}`), antigravity(waiting) + dialog]) {
      await show(body);
      await fails(undoLastAction(page.mainFrame(), brief), "BUSY");
      expect(await pressed()).toEqual([]);
    }
    await show(antigravity(waiting) + antigravity(waiting));
    await fails(undoLastAction(page.mainFrame(), brief), "IDE_AMBIGUOUS");
  });

  test("reads real xterm.js from its buffer, or else from its rows, and knows no exit code", async () => {
    const terminal = async (text, { exposed = true, ...options }) => {
      await show(
        '<link rel="stylesheet" href="/xterm.css"><script src="/xterm.js"></script><div class="terminal-wrapper"></div>',
      );
      await page.locator(".terminal-wrapper").evaluate(
        async (wrapper, { text, options, exposed }) => {
          const xterm = new globalThis.Terminal({ cols: 20, rows: 3, ...options });
          xterm.open(wrapper);
          if (exposed) wrapper.xterm = xterm;
          await new Promise((written) => xterm.write(text, written));
        },
        { text, options, exposed },
      );
      return () => readTerminal(page, patient);
    };
    const long = `${"ab  ".repeat(12)}${"漢".repeat(15)}`;
    expect(await (await terminal(`\x1b[31m${long}\x1b[m\r\n$ `, {}))()).toEqual({
      lastOutput: `${long}\n$ `,
      running: false,
      truncated: false,
      source: "buffer",
    });
    const five = "1\r\n2\r\n3\r\n4\r\n5";
    expect(await (await terminal(five, { scrollback: 1 }))()).toMatchObject({
      lastOutput: "2\n3\n4\n5",
      truncated: true,
    });
    for (const screenReaderMode of [true, false]) {
      const screen = { lastOutput: "3\n4\n5", running: false, truncated: true, source: "screen" };
      await expect.poll(await terminal(five, { exposed: false, screenReaderMode }), patient).toEqual(screen);
    }
    await show("");
    await fails(readTerminal(page, brief), "IDE_NO_TERMINAL");
  });

  test("chooses among windows by name, number or folder", async () => {
    await show("", "?folder=/projects/one");
    site.pages["/two"] = '<title>Second</title><div class="monaco-workbench"></div>';
    const second = await page.context().newPage();
    await second.goto(`${site.origin}/two?folder=/projects/two`);
    const titleOf = async (options) => {
      const { title, disconnect } = await connectIde({ cdp, ...patient, ...options });
      return disconnect().then(() => title);
    };
    const hint = expect.stringContaining("1. Main (/projects/one); 2. Second (/projects/two)");
    await fails(titleOf({}), "IDE_AMBIGUOUS", { hint });
    await fails(titleOf({ window: "third" }), "IDE_NO_WINDOW", { hint });
    for (const options of [{ window: "Sec" }, { window: "2" }, { cwd: "/projects/two/src" }])
      expect(await titleOf(options)).toBe("Second");
    await second.close();
  });

  const inRepo = async (body) => {
    const repo = createRepo({ "a.ts": "old\n", "src/b.ts": "old\n" });
    site.write = (files) => repo.write(files);
    await show(antigravity(body), `?folder=${repo.dir}`);
    return { repo, options: { cwd: repo.dir, env: repo.env, cdp, ...patient } };
  };
  const writing = (name, file, text) =>
    `<button data-id="${name} ${file}" data-write='${JSON.stringify({ [file]: text })}'>${name}</button>`;
  const edit = (file, label = file) =>
    `<div data-gone data-path="${label}"><button data-id="Keep ${file}">Keep</button>${writing("Undo", file, "old\n")}</div>`;

  test("what Apply writes is journalled, and an Apply that writes nothing is no success", async () => {
    const block = `<div data-gone data-path="a.ts">${writing("Apply", "a.ts", "new\n")}</div>`;
    const { repo, options } = await inRepo(block + card("src/b.ts", "Apply"));
    await snapshot(options);
    await fails(reviewInIde(options, options), "INVALID_ARGUMENT");
    expect(await actInIde("apply", { ...options, pattern: "a.ts" })).toMatchObject({
      changed: ["a.ts"],
      journalled: true,
    });
    expect((await changes(options)).files).toEqual([]);
    expect((await undo(options)).description).toBe("ide apply in a.ts");
    expect([repo.read("a.ts"), (await changes(options)).files]).toEqual(["old\n", []]);
    await fails(actInIde("apply", { ...options, timeout: 5000 }), "IDE_NO_EFFECT");
    await fails(actInIde("apply", { ...options, cwd: createRepo().dir }), "IDE_WRONG_FOLDER");
  });

  test("a review decides only the matching files, and only those that it read", async () => {
    const { repo, options } = await inRepo(edit("a.ts") + edit("src/b.ts", "b.ts"));
    const review = (pattern, env = {}) =>
      reviewInIde({ ...options, pattern }, { env: { ...repo.env, ...env } });
    repo.write({ "a.ts": "early\n" });
    await snapshot(options);
    repo.write({ "src/b.ts": `const token = "${fakeToken()}";\n` });
    await fails(review(), "NO_SNAPSHOT", { message: expect.stringContaining("a.ts is not in the turn") });

    repo.write({ "a.ts": "new\n" });
    const meddling = await startModel(() => {
      repo.write({ "a.ts": "newer\n" });
      return answer([]);
    });
    await fails(review("a.ts", meddling.env), "FILE_CHANGED");
    expect(await review("a.ts")).toMatchObject({ outcome: "kept", files: ["a.ts"] });
    expect(await review("b.ts")).toMatchObject({ outcome: "undone", changed: ["src/b.ts"] });
    expect([await pressed(), repo.read("a.ts")]).toEqual([["Keep a.ts", "Undo src/b.ts"], "newer\n"]);
  });

  test("a name that looks like a glob stands for that file alone", async () => {
    const { repo, options } = await inRepo(
      ["app/[id]/p", "app/i/p", "!a.ts"].map((file) => edit(file)).join(""),
    );
    await snapshot(options);
    const leak = `const token = "${fakeToken()}";\n`;
    repo.write({ "app/[id]/p": "new\n", "app/i/p": leak, "!a.ts": leak });
    const review = (pattern) => reviewInIde({ ...options, pattern }, { env: repo.env });
    expect(await review("app/[id]/p")).toMatchObject({ outcome: "kept", files: ["app/[id]/p"] });
    expect(await review("!a.ts")).toMatchObject({
      outcome: "undone",
      review: { coverage: [{ file: "!a.ts" }] },
    });
    expect(await pressed()).toEqual(["Keep app/[id]/p", "Undo !a.ts"]);
  });

  test("a write to one file is no proof for another, and is journalled all the same", async () => {
    const { repo, options } = await inRepo(
      `<div data-gone data-path="b.ts"><button data-id="idle">Undo</button></div>${edit("src/b.ts")}`,
    );
    repo.write({ "b.ts": "new\n", "src/b.ts": "new\n" });
    await fails(actInIde("undo", { ...options, timeout: 8000 }), "IDE_NO_EFFECT", {
      message: "The panel moved on, but b.ts did not change on disk.",
    });
    await undo(options);
    expect(repo.read("src/b.ts")).toBe("new\n");
  });

  test("a failed review undoes no older card and no message, and an edit with no clear name is not kept", async () => {
    const older = `<div data-gone data-path="src/b.ts">${writing("Undo", "src/b.ts", "lost\n")}</div>`;
    const { repo, options } = await inRepo(older + edit("a.ts"));
    const leak = { "a.ts": `const token = "${fakeToken()}";\n` };
    const review = (more = {}) => reviewInIde({ ...options, ...more }, { env: repo.env });
    await snapshot(options);
    repo.write(leak);
    expect(await review()).toMatchObject({ outcome: "undone", changed: ["a.ts"] });
    expect(await pressed()).toEqual(["Undo a.ts"]);

    repo.write({ ...leak, "b.ts": "new\n", "src/b.ts": "new\n" });
    const icon = '<i data-lucide="undo2" data-gone data-id="message">↶</i>';
    for (const [body, code] of [
      [edit("src/b.ts", "b.ts"), "IDE_AMBIGUOUS"],
      [card("a.ts", "Keep") + icon, "IDE_NO_BUTTON"],
      [`${edit("a.ts")}<div><button data-id="unnamed">Keep</button></div>`, "IDE_AMBIGUOUS"],
    ]) {
      await show(antigravity(body), `?folder=${repo.dir}`);
      await fails(review({ timeout: 5000 }), code);
      expect(await pressed()).toEqual([]);
    }
  });

  test("a wait stays with its terminal when another comes into view", async () => {
    await show(
      '<div class="terminal-wrapper" id="one">1</div><div class="terminal-wrapper" id="two" hidden>2</div>',
    );
    await page.evaluate(() => {
      const { one, two } = globalThis;
      const lines = { length: 0, getLine: () => undefined };
      const terminal = (get) => ({
        options: {},
        buffer: { active: lines, normal: lines },
        _addonManager: { _addons: [{ instance: { capabilities: { get } } }] },
      });
      two.xterm = terminal(() => ({ commands: [{ command: "true", exitCode: 0 }] }));
      let ended = false;
      one.xterm = terminal(() => {
        if (ended) return { commands: [{ command: "make", exitCode: 2 }] };
        queueMicrotask(() => {
          [ended, one.hidden, two.hidden] = [true, true, false];
        });
        return { commands: [], executingCommand: "make" };
      });
    });
    expect(await readTerminal(page, { ...patient, wait: 60_000 })).toMatchObject({
      command: "make",
      exitCode: 2,
    });
  });

  test("a question that the window asks is left to the person", async () => {
    await show("");
    const bystander = await connectIde({ cdp, ...patient });
    const asked = page.waitForEvent("dialog", patient);
    const reply = page.evaluate('confirm("Leave?")');
    await (await asked).accept();
    expect(await reply).toBe(true);
    await bystander.disconnect();
  });

  test("the user's own overrides are read, outside a repository too", async () => {
    await show(`<div id="mine">${card("a.ts", "Apply")}</div>`);
    const home = scratchDir();
    writeFileSync(
      join(home, "ide.json"),
      `\ufeff${JSON.stringify({ cursor: { panel: ["#mine"] } })}`,
      "utf16le",
    );
    const result = await actInIde("apply", {
      cdp,
      ...patient,
      cwd: home,
      env: { AI_REVIEW_CONFIG_DIR: home },
    });
    expect(result).toMatchObject({ files: ["a.ts"], journalled: false });
  });

  test("a page that is no IDE, and a window that is frozen, end in an error", async () => {
    await page.goto(`${site.origin}/nothing`);
    await fails(connectIde({ cdp, timeout: 5000 }), "IDE_NO_WINDOW");
    await page.evaluate("document.querySelectorAll = () => { for (;;); }; 0");
    await fails(readTerminal(page, brief), "IDE_UNREACHABLE");
  });
});
