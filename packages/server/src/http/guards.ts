import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { Refusal } from "./errors.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Refuses cross-origin requests, and DNS rebinding by the Host header. Any port is accepted, since a tunnel
 * changes it. Hono's `csrf` would not do: it lets GET requests and JSON bodies through.
 */
export function sameSiteOnly(name: string, anyAddress: boolean): MiddlewareHandler {
  return (context, next) => {
    const host = context.req.header("host")?.toLowerCase() ?? "";
    const hostname = host.replace(/:\d+$/, "");
    const isAddress = isIP(hostname.replace(/^\[(.*)\]$/, "$1")) !== 0;
    if (![...LOOPBACK, name.toLowerCase()].includes(hostname) && !(anyAddress && isAddress))
      throw forbidden("The Host header does not name this server.");
    const origin = context.req.header("origin")?.toLowerCase();
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`)
      throw forbidden("The request comes from another origin.");
    return next();
  };
}

export function bearerOnly(token: string): MiddlewareHandler {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  const expected = digest(token);
  return (context, next) => {
    const [, given = ""] = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "") ?? [];
    if (timingSafeEqual(digest(given), expected)) return next();
    const hint = "Send `Authorization: Bearer <token>`, with the token that `vetdiff serve` printed.";
    throw new Refusal(401, "PERMISSION_DENIED", "The token is missing or wrong.", hint);
  };
}

function forbidden(message: string): Refusal {
  return new Refusal(403, "PERMISSION_DENIED", message, "Use the address that `vetdiff serve` printed.");
}
