import type { IncomingMessage } from "node:http";
import { systemCode, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";

const MAX_RESPONSE_BYTES = 16 * 1024 ** 2;

export interface Posted {
  status: number;
  /** By their names in lower case. */
  headers: ReadonlyMap<string, string>;
  text: string;
}

interface PostOptions {
  headers: Record<string, string>;
  body: string;
  proxy: URL | undefined;
  signal: AbortSignal;
}

/**
 * One POST over node:http, which starts faster than the global `fetch` and has no time limits of
 * its own. It resolves only when the whole body is in, and follows no redirect.
 */
export async function post(url: URL, { headers, body, proxy, signal }: PostOptions): Promise<Posted> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  // With no shared agent, no idle socket outlives the request and none is found dead on reuse.
  const agent = proxy ? (await import("./proxy-agent.js")).createProxyAgent(proxy, url, signal) : false;
  signal.throwIfAborted();
  const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, {
      method: "POST",
      agent,
      signal,
      headers: { ...headers, "accept-encoding": "gzip", "content-length": Buffer.byteLength(body) },
    });
    // A model may be silent for minutes, and routers drop connections that look idle.
    outgoing.setSocketKeepAlive(true, 30_000);
    outgoing.on("response", resolve).on("error", reject).end(body);
  });
  const bytes = await decompress(await readAll(incoming), incoming.headers["content-encoding"]);
  const status = incoming.statusCode ?? 0;
  return {
    status: status >= 200 && status <= 599 ? status : 502,
    headers: new Map(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)])),
    text: bytes.toString().replace(/^\ufeff/, ""),
  };
}

async function readAll(incoming: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function decompress(bytes: Buffer, encoding = ""): Promise<Buffer> {
  if (bytes.length === 0 || !/^((x-)?gzip|deflate|br)$/i.test(encoding)) return bytes;
  const zlib = await import("node:zlib");
  const inflate = encoding.toLowerCase() === "br" ? zlib.brotliDecompressSync : zlib.unzipSync;
  try {
    return inflate(bytes, { maxOutputLength: MAX_RESPONSE_BYTES });
  } catch (error) {
    throw systemCode(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge() : error;
  }
}

function tooLarge(): VetdiffError {
  return new VetdiffError("MODEL_ERROR", `The server sent more than ${formatBytes(MAX_RESPONSE_BYTES)}.`, {
    hint: "Check that AI_REVIEW_OPENAI_BASE_URL names an OpenAI-compatible API.",
  });
}
