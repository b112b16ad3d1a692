import type { Agent } from "node:http";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { basicAuthorization } from "./credentials.js";

/** An agent for one request. The signal also closes a tunnel that is still being set up. */
export function createProxyAgent(proxy: URL, target: URL, signal: AbortSignal): Agent {
  // The login travels as a header because these agents log their URL when DEBUG is set.
  const login = basicAuthorization(proxy);
  const options = { signal, headers: login ? { "Proxy-Authorization": login } : {} };
  return target.protocol === "https:"
    ? new HttpsProxyAgent(proxy.origin, options)
    : new HttpProxyAgent(proxy.origin, options);
}
