import { createHash } from "node:crypto";

/** A string shaped like a GitHub token, made at run time so that no file of ours holds one. */
export function fakeToken(seed = "a"): string {
  const body = createHash("sha512")
    .update(seed)
    .digest("base64")
    .replace(/[^A-Za-z0-9]/g, "");
  return ["ghp", body.slice(0, 36)].join("_");
}
