import { unescape as decodePercent } from "node:querystring";
import { basicAuthorization } from "@vetdiff/system";
import { escapeRegExp } from "@vetdiff/utils";

/** Whatever in a URL may be a credential, in each form that a server might repeat it. */
export function credentialsIn(url: URL): string[] {
  const login = [url.username, url.password];
  const query = [...url.searchParams].filter(([name]) => name !== "api-version").map(([, value]) => value);
  const basic = basicAuthorization(url)?.replace("Basic ", "") ?? "";
  return [basic, ...login, ...login.map((part) => decodePercent(part)), ...query];
}

/** A URL that is safe to show: no login, query or fragment. */
export function displayUrl(url: URL): string {
  return url.origin + url.pathname;
}

export function hideSecrets(text: string, secrets: string[]): string {
  const forms = secrets.filter(Boolean).flatMap((secret) => [secret, encodeURIComponent(secret)]);
  if (forms.length === 0) return text;
  const patterns = forms
    .sort((a, b) => b.length - a.length)
    .map((form) => {
      const literal = escapeRegExp(form);
      // A placeholder key such as "x" must not hide that letter in every word.
      return form.length < 6 ? `(?<!\\w)${literal}(?!\\w)` : literal;
    });
  return text.replace(new RegExp(patterns.join("|"), "g"), "[hidden]");
}
