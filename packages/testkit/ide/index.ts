import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { vi } from "vitest";
import { onCleanUp, scratchDir } from "../src/index.js";

/** Tries until it does not throw. */
export const eventually = (attempt) => vi.waitFor(attempt, { timeout: 100_000, interval: 50 });

/** Starts Chromium, which can reach only loopback, and gives its debugging address. */
export async function startBrowser(chromium, url = "about:blank") {
  const dir = scratchDir();
  const args = [
    ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--no-sandbox"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"],
    ...["--remote-debugging-port=0", "--window-size=1400,900", `--user-data-dir=${dir}`],
    "--host-resolver-rules=MAP webview.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  start(chromium.executablePath, [...args, url], { PATH: process.env.PATH, HOME: dir });
  return `http://127.0.0.1:${await portIn(join(dir, "DevToolsActivePort"))}`;
}

/** Starts code-server with the test agent. `order` steers that agent, once a window is open at `url`. */
export async function startCodeServer(program, folder) {
  const dir = scratchDir();
  const path = (name) => join(dir, name);
  cpSync(new URL("agent-extension", import.meta.url), path("extensions/test.agent-0.0.1"), {
    recursive: true,
  });
  mkdirSync(path("data/User"), { recursive: true });
  writeFileSync(path("config.yaml"), "auth: none\n");
  const settings = {
    "editor.accessibilitySupport": "off",
    "workbench.startupEditor": "none",
    "terminal.integrated.gpuAcceleration": "off",
    "terminal.integrated.initialHint": false,
    "chat.disableAIFeatures": false,
    "git.enabled": false,
    "remote.autoForwardPorts": false,
  };
  writeFileSync(path("data/User/settings.json"), JSON.stringify(settings));
  const args = [
    ...["--config", path("config.yaml"), "--bind-addr", "127.0.0.1:0", "--enable-proposed-api", "test.agent"],
    ...["--user-data-dir", path("data"), "--extensions-dir", path("extensions"), "--disable-proxy"],
    ...["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"],
  ];
  const output = start(program, args, {
    PATH: dirname(program) + delimiter + process.env.PATH,
    HOME: dir,
    LANG: "C.UTF-8",
    // Or a dying shell writes its history into a folder that is being removed.
    HISTFILE: "",
    EXTENSIONS_GALLERY: "{}",
    AGENT_PORT_FILE: path("agent-port"),
  });
  const address = await eventually(() => /listening on (http:\S+)/.exec(output.text)[1]);
  const order = async (name, value = null) => {
    const agent = `http://127.0.0.1:${await portIn(path("agent-port"))}`;
    const response = await fetch(`${agent}/${name}`, { method: "POST", body: JSON.stringify({ value }) });
    const { result, error } = await response.json();
    if (error) throw new Error(error);
    return result;
  };
  return { url: `${address}?folder=${encodeURIComponent(folder)}`, order };
}

function portIn(file) {
  return eventually(() => /^(\d+)\n/.exec(readFileSync(file, "utf8"))[1]);
}

/** In a group of its own, which is killed whole, even when the tests are interrupted and only a pipe closes. */
function start(program, args, env) {
  const watched = ["-c", '"$@" & read _; kill -9 0', "sh", program, ...args];
  const child = spawn("/bin/sh", watched, { env, detached: true, stdio: ["pipe", "pipe", "ignore"] });
  const output = { text: "" };
  child.stdout.on("data", (chunk) => {
    output.text += chunk;
  });
  onCleanUp(async () => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  });
  return output;
}
