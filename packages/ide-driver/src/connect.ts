import { once } from "node:events";
import { isVetdiffError, throwIfAborted, VetdiffError } from "@vetdiff/core";
import type { Browser, ConnectOverCDPTransport, Page } from "playwright-core";
import { type ConnectOptions, findSocket, noIde, parseEndpoint } from "./endpoint.js";
import { type IdeOptions, profilesOf } from "./options.js";
import { describeWindow } from "./page/describe-window.js";
import { overlap } from "./paths.js";
import { poll, timeoutOf, withTimeout } from "./wait.js";

export type { ConnectOptions };

export interface IdeWindow {
  page: Page;
  title: string;
  /** The folder that it has open, when it says so. */
  folder: string | null;
  /** Leaves the IDE running. */
  disconnect(): Promise<void>;
}

/** Attaches to a window of an IDE that was started with `--remote-debugging-port`. */
export async function connectIde(options: ConnectOptions = {}): Promise<IdeWindow> {
  const marks = profilesOf(options).flatMap(({ window, panel, frames }) => [
    ...window,
    ...panel,
    ...frames.map((part) => `iframe[src*=${JSON.stringify(part)}]`),
  ]);
  const endpoint = parseEndpoint(options.cdp);
  const browser = await attach(await findSocket(endpoint, options), options);
  // With no listener, Playwright answers a page's questions itself, and agrees to close an unsaved window.
  for (const context of browser.contexts()) context.on("dialog", () => {});
  try {
    const windows = await poll(options, () => listWindows(browser, marks, options));
    if (windows) return { ...choose(windows, options), disconnect: () => browser.close() };
    throw new VetdiffError("IDE_NO_WINDOW", `What answers at ${endpoint.host} has no window of an IDE.`, {
      hint: "Open a window. If a browser has taken this port, start the IDE with another --remote-debugging-port.",
    });
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** Over a socket of our own, since Playwright's would follow a redirect to any host. */
async function attach(address: URL, options: ConnectOptions): Promise<Browser> {
  const [{ chromium }, { WebSocket }] = await Promise.all([import("playwright-core"), import("ws")]);
  const timeout = timeoutOf(options);
  const socket = new WebSocket(address.href.replace(/#.*/, ""), {
    handshakeTimeout: timeout,
    maxPayload: 256 * 1024 * 1024,
  });
  const transport: ConnectOverCDPTransport = {
    send: (message) => socket.send(JSON.stringify(message)),
    close: () => socket.terminate(),
  };
  socket.on("error", () => socket.terminate()).on("close", () => transport.onclose?.());
  socket.on("message", (data) => {
    try {
      transport.onmessage?.(JSON.parse(data.toString()));
    } catch {
      socket.terminate();
    }
  });
  try {
    await once(socket, "open", { signal: options.signal }).catch((cause: unknown) => {
      throwIfAborted(options.signal);
      throw noIde(address, cause);
    });
    // Without `noDefaults`, the IDE's colour scheme and downloads would be taken over.
    return await withTimeout(options, () =>
      chromium.connectOverCDP(transport, { noDefaults: true, timeout: 0 }),
    );
  } catch (error) {
    socket.terminate();
    throw error;
  }
}

type Found = Omit<IdeWindow, "disconnect">;

async function listWindows(browser: Browser, marks: string[], options: IdeOptions): Promise<Found[] | null> {
  const pages = browser.contexts().flatMap((context) => context.pages());
  const described = await Promise.all(
    pages.map(async (page) => {
      const { marked, ...rest } = await withTimeout(options, () => page.evaluate(describeWindow, marks));
      return marked ? [{ page, ...rest }] : [];
    }),
  ).catch((error: unknown) => {
    // A page that is loading or closing is no reason to give up, nor to choose among the rest.
    if (isVetdiffError(error, "IDE_UNREACHABLE") && error.cause) return [];
    throw error;
  });
  // Sorted, so that a window keeps its number from one connection to the next.
  const key = ({ folder, title }: Found) => `${folder} ${title}`;
  const windows = described.flat().sort((a, b) => (key(a) < key(b) ? -1 : 1));
  return windows.length > 0 ? windows : null;
}

function choose(windows: Found[], { window: wanted, cwd }: ConnectOptions): Found {
  const related = ({ folder }: Found) => folder !== null && cwd !== undefined && overlap(folder, cwd);
  const fits = ({ title, folder }: Found, index: number) =>
    wanted === undefined ||
    (/^\d+$/.test(wanted)
      ? Number(wanted) === index + 1
      : title.includes(wanted) || folder?.includes(wanted));
  const fitting = windows.filter(fits);
  const [chosen, other] = fitting.length > 1 ? fitting.filter(related) : fitting;
  if (chosen && !other) return chosen;
  const list = windows.map(
    ({ title, folder }, index) => `${index + 1}. ${title}${folder ? ` (${folder})` : ""}`,
  );
  const hint = `Pass --window with a number, or a part of a title or folder: ${list.join("; ")}.`;
  if (fitting.length === 0)
    throw new VetdiffError("IDE_NO_WINDOW", `No window matches "${wanted}".`, { hint });
  throw new VetdiffError("IDE_AMBIGUOUS", `The IDE has ${fitting.length} windows to choose from.`, { hint });
}
