import { unescape as decodePercent } from "node:querystring";

/** The value of a Basic authorization header for the user and password in a URL, if it has any. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(decodePercent(`${username}:${password}`)).toString("base64")}`;
}
