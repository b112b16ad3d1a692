import { createHash, createHmac, timingSafeEqual } from "node:crypto";

export interface Delivery {
  body: Buffer;
  header(name: string): string | undefined;
}

const MAX_AGE_SECONDS = 300;

/** In constant time. Digests are compared, so that not even the secret's length shows. */
export function matchesSecret(given: string | undefined, secret: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given ?? ""), digest(secret)) && given !== undefined;
}

export function isFromGitHub({ body, header }: Delivery, secret: string): boolean {
  return matchesSecret(header("x-hub-signature-256"), `sha256=${hmac(secret, body).toString("hex")}`);
}

export function isFromGitea({ body, header }: Delivery, secret: string): boolean {
  const signature = header("x-gitea-signature") ?? header("x-forgejo-signature");
  return matchesSecret(signature, hmac(secret, body).toString("hex"));
}

/** A signing token is never sent, so it is not taken as a plain one. */
export function isFromGitLab({ body, header }: Delivery, secret: string): boolean {
  if (!secret.startsWith("whsec_")) return matchesSecret(header("x-gitlab-token"), secret);
  const [id, time] = [header("webhook-id"), header("webhook-timestamp")];
  const key = Buffer.from(secret.slice("whsec_".length), "base64");
  const expected = `v1,${hmac(key, Buffer.concat([Buffer.from(`${id}.${time}.`), body])).toString("base64")}`;
  const isSigned = (header("webhook-signature") ?? "")
    .split(" ")
    .some((each) => matchesSecret(each, expected));
  return isSigned && key.length > 0 && Math.abs(Date.now() / 1000 - Number(time)) <= MAX_AGE_SECONDS;
}

/** The password of Basic authentication, with any user name. */
export function isFromAzure({ header }: Delivery, secret: string): boolean {
  const encoded = /^Basic +(\S+)$/i.exec(header("authorization") ?? "")?.[1] ?? "";
  return matchesSecret(/:(.*)/s.exec(Buffer.from(encoded, "base64").toString())?.[1], secret);
}

function hmac(key: string | Buffer, data: Buffer): Buffer {
  return createHmac("sha256", key).update(data).digest();
}
