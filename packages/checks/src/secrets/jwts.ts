import type { Confidence, Secret } from "./secret.js";
import { isExampleToken } from "./values.js";

/** JSON Web Tokens, judged by their claims. */
export function* findJwts(text: string): Generator<Secret> {
  // The whole run is taken and then judged, so that no part of it is searched twice.
  for (const match of text.matchAll(/eyJ[\w.-]*/g)) {
    const token = /^eyJ[\w-]{8}[\w-]*\.[\w-]*\.[\w-]{16}[\w-]*(?:\.[\w-]+\.[\w-]+)?/.exec(match[0])?.[0];
    if (!token || isExampleToken(token)) continue;
    const start = match.index;
    yield { start, end: start + token.length, kind: "jwt", confidence: confidenceIn(token) };
  }
}

/** Whether a token is one that Supabase means for browsers, or publishes for local development. */
export function isPublicJwt(token: string): boolean {
  return /"role"\s*:\s*"anon"|"iss"\s*:\s*"supabase-demo"/.test(claimsOf(token));
}

/** Most committed tokens are expired or made for a test. One with an administrator's role lasts for years. */
function confidenceIn(token: string): Confidence {
  return /"role"\s*:\s*"(?:service_role|supabase_admin)"/.test(claimsOf(token)) ? "certain" : "likely";
}

function claimsOf(token: string): string {
  return Buffer.from(token.split(".")[1] ?? "", "base64url").toString();
}
