import { createHash } from "node:crypto";

/** Letters and digits that look generated and are the same in every run. */
export function noise(length: number, seed = "a", encoding: "base64" | "hex" = "base64"): string {
  const digest = createHash("shake256", { outputLength: length * 2 })
    .update(seed)
    .digest(encoding);
  return digest.replace(/[^A-Za-z0-9]/g, "").slice(0, length);
}

export function pem(seed = "a") {
  const edge = (word: string) => `-----${word} RSA PRIVATE KEY-----`;
  const body = [0, 1, 2, 3, 4, 5].map((line) => noise(64, seed + line));
  return { begin: edge("BEGIN"), body: [...body, `${noise(10, seed)}==`], end: edge("END") };
}
