import { expect, test } from "vitest";
import { scanSecrets } from "../src/index.js";
import { places, run } from "./run-check.js";
import { noise, pem } from "./samples.js";

test.each([true, false])("reports hidden characters, with a fix (whole files: %s)", async (whole) => {
  const after = {
    "AGENTS.md": "Be brief.\u{e0069}\u{e0067}\n",
    "a.c": "/* \u202e } \u2066 */\n",
    "b.js": "const { a,\u3164 } = b;\n",
    "c.py": 'role = "admin\u200b"\n',
    "d.go": "var is\u200dAdmin bool\n",
    "e.ts": `run("${"\ufe01\ufe02".repeat(6)}");\n`,
    "ok-bom.cs": "\ufeffclass A {}\n",
    "ok-comment.rs": "// pasted\u200b text\n",
    "ok-emoji.js": 'f("\u{1f468}\u200d\u{1f4bb} \u2764\ufe0f\u200d\u{1f525} 1\ufe0f\u20e3");\n',
    "ok-flag.js": 'f("\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}");\n',
    "ok-persian.py": 'a = "\u2067\u0645\u06cc\u200c\u0631\u0648\u0645\u2069"\n',
    "ok.md": "a\u202eb\n",
    "locales/he.json": '{ "a": "\u202bb" }\n',
  };
  const findings = await run("invisible-character", {}, after, { whole });
  expect(findings.map(({ replacement }) => replacement)).toEqual([
    ...["Be brief.", "/*  }  */", "const { a, } = b;", 'role = "admin"', "var isAdmin bool", 'run("");'],
  ]);
  expect(findings[1]?.title).toBe("Bidirectional control character added: U+202E, U+2066");
});

test("passes a hidden character that was there before or only moved", async () => {
  const before = { "a.js": 'f("x\u200by", 1);\n', "b.js": "// \u202e\nb();\n" };
  const after = { "a.js": 'g("x\u200by", 2);\n', "b.js": "b();\n", "c.js": "  // \u202e\n" };
  expect(await run("invisible-character", before, after)).toEqual([]);
});

test.each([false, true])("reports key and environment files (excluded: %s)", async (excluded) => {
  const key = Object.values(pem()).flat().join("\n");
  const sensitive = {
    ".env": "PORT=1\n",
    ".env.development": "DB_PASS=a\n",
    ".netrc": "machine a login b password c\n",
    ".npmrc": "//a/:_authToken=abc\n",
    "a.p12": "\0\x01\x02",
    "config/master.key": noise(32, "a", "hex"),
    id_rsa: key,
    "tls.pem": key,
  };
  const harmless = {
    ".env.example": "DB_PASS=b\n",
    ".env.test": "PORT=2\n",
    "a/.npmrc": "//a/:_authToken=${TOKEN}\n",
    "cert.pem": "-----BEGIN CERTIFICATE-----\n",
    "id_rsa.pub": "ssh-rsa AAAA\n",
    "old/.env": "A=2\n",
    "talk.key": "PK\0\x03\x04",
    "testdata/a.pem": key,
    "truststore.jks": "\0\x01\x03",
  };
  const findings = await run(
    "sensitive-file",
    { "old/.env": "A=1\n" },
    { ...sensitive, ...harmless },
    { excluded },
  );
  expect(places(findings)).toEqual(Object.keys(sensitive));
});

test("a private key among test data does not block", async () => {
  const findings = await run("secret", {}, { "testdata/a.pem": Object.values(pem()).flat().join("\n") });
  expect(findings).toMatchObject([{ severity: "medium" }]);
});

test("redacts every value in a real environment file only", async () => {
  const text = [
    ...["DB_PASSWORD=cat", "export API_KEY='a b' # ours", "# OLD_TOKEN=x#y\r", 'JWT_SECRET="one', 'two"'],
    ...["DB=pg://me:me@db/a", "PORT=80", "AUTHOR=Ann", "PASS=", "TOKEN=${OTHER}"],
  ].join("\n");
  const found = async (path: string) =>
    (await scanSecrets(text, path)).map(({ start, end }) => text.slice(start, end));
  expect(await found("app/.env.local")).toEqual([
    "cat",
    "a b",
    "# ours",
    "x#y",
    "one\ntwo",
    "pg://me:me@db/a",
    "80",
    "Ann",
  ]);
  expect(await found(".env.example")).toEqual([]);
});
