import { once } from "node:events";
import { startServer } from "@vetdiff/server";
import { EXIT, type Host, print } from "../host.js";
import type { FormatFlag } from "../options.js";

export interface ServeFlags extends FormatFlag {
  port?: number;
  host?: string;
  repo?: string[];
}

const STOP_MS = 10_000;
const EXPOSED = "Other machines can reach this server, and plain HTTP shows them the token and the code.";

export async function serveCommand(host: Host, flags: ServeFlags): Promise<number> {
  const { cwd, env, signal } = host;
  host.expectSignal(STOP_MS);
  const { repo: repositories, port } = flags;
  const options = { cwd, env, repositories, port, host: flags.host };
  const { url, token, close } = await startServer({
    ...options,
    token: env.AI_REVIEW_SERVE_TOKEN || undefined,
  });
  // A browser sends nothing after the `#`, so the token is in no request's address.
  const link = `${url}/#token=${encodeURIComponent(token)}`;
  print(host.stdout, flags.format === "json" ? JSON.stringify({ url, token }) : link);
  if (!/^(127\.[\d.]+|localhost|::1)$/.test(flags.host ?? "localhost")) print(host.stderr, EXPOSED);
  if (!signal.aborted) await once(signal, "abort");
  await close();
  return EXIT.ok;
}
