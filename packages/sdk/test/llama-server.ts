import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onCleanUp, scratchDir } from "@vetdiff/testkit";
import { tinyModel } from "./llama-gguf.js";

export const LLAMA_SERVER =
  process.env.LLAMA_SERVER ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "llama-server"))
    .find((path) => existsSync(path));

/** Starts llama.cpp's server on loopback, and gives its address. */
export async function startLlama(favourites: string[], flags: string[]): Promise<string> {
  const dir = scratchDir();
  writeFileSync(join(dir, "tiny.gguf"), tinyModel(favourites));
  const fixed =
    "-m tiny.gguf --host 127.0.0.1 --port 0 --offline --threads 1 --parallel 1 --temp 0 --no-warmup";
  const server = spawn(LLAMA_SERVER ?? "", [...fixed.split(" "), ...flags], { cwd: dir, env: { HOME: dir } });
  onCleanUp(() => server.kill("SIGKILL"));
  let log = "";
  server.on("error", (error) => (log += error));
  for (const pipe of [server.stdout, server.stderr]) pipe.on("data", (chunk) => (log += chunk));
  while (server.pid && server.exitCode === null && server.signalCode === null) {
    const url = /listening on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(log)?.[1];
    if (url) return url;
    await sleep(50);
  }
  throw new Error(`llama-server did not start:\n${log}`);
}
