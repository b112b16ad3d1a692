import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepo, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { preview } from "../src/index.js";
import { lines, reviewWith } from "./helpers.js";
import { base64, hex, jwt, privateKey, random, weak, written } from "./written-secrets.js";

/** Reviews added files, and gives all that was sent, returned or written, with the issues of `secret`. */
async function reviewAdded(files) {
  const repo = createRepo({ "a.txt": "a\n" }).stage(files);
  const { result, prompt } = await reviewWith(repo);
  const saved = [repo.path(".git/vetdiff"), repo.env.HOME]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");
  expect(saved).toContain(result.id);
  const issues = result.issues.filter(({ sources }) => sources.includes("secret"));
  return { result, prompt, issues, shown: prompt + JSON.stringify(result) + saved };
}

test("no value of a credentials file is sent or saved, and its names are", async () => {
  const { result, prompt, shown } = await reviewAdded({
    ".netrc": "machine mirror.acme.io login deployer password sunflower\n",
    ".env": 'STRIPE=plainwords\nexport MAIL="two words"\n# OLD=retired\nPEM="first\nsecond"\n',
    "config/secrets.yml": "production:\n  mailer: moonlight\n",
  });
  const values = ["mirror.acme", "deployer", "sunflower", "plainwords", "two words", "retired", "moonlight"];
  expect(values.filter((value) => shown.includes(value))).toEqual([]);
  expect(prompt).toContain("STRIPE=[REDACTED:");
  expect(result.issues.map(({ title }) => title)).toEqual(
    expect.arrayContaining(["Credentials file added: .netrc", "Environment file added: .env"]),
  );
});

test("the values of a credentials file stay hidden when it is renamed", async () => {
  const settings = lines(20, (index) => `SETTING_${index}=`);
  const repo = createRepo().stage({ ".env": `${settings}STRIPE=plainwords\n` });
  repo.git("commit", "-qm", "Start");
  repo.git("mv", ".env", ".env.example");
  const { prompt } = await reviewWith(repo.stage({ ".env.example": `${settings}STRIPE=\n` }));
  expect(prompt).toContain("STRIPE=[REDACTED:");
  expect(prompt).not.toContain("plainwords");
});

test("a secret is redacted and reported in any syntax", async () => {
  const secrets = [
    written("next-line.ts", random(), 'const clientSecret =\n  "§";'),
    written("fallback.ts", weak(), 'const key = process.env.JWT_SECRET || "§";'),
    written("Setter.java", weak(), 'class Setter { void set() { source.setPassword("§"); } }'),
    written("NuGet.Config", weak(), '<add key="ClearTextPassword" value="§"/>'),
    written("pod.yaml", weak(), "env:\n  - name: DB_PASSWORD\n    value: §"),
    written("mysql.sh", weak(), "mysql -u root -p§ shop"),
    written("curl.sh", weak(), "curl -u user:§ https://ci.acme.io"),
    written("tls.yaml", base64(privateKey()), "apiVersion: v1\nkind: Secret\ndata:\n  tls.key: §"),
  ];
  const { issues, shown } = await reviewAdded(
    Object.fromEntries(secrets.map(({ path, text }) => [path, text])),
  );
  expect(secrets.filter(({ value }) => shown.includes(value))).toEqual([]);
  expect(issues.map(({ file }) => file).sort()).toEqual(secrets.map(({ path }) => path).sort());
});

const token = fakeToken();
const googleKey = `AIza${random(35)}`;
const keyId = `AKIA${random(16).toUpperCase()}`;

test.each([
  written("admin.ts", jwt({ role: "service_role" }), 'export const key = "§";'),
  written("gemini.ts", googleKey, 'export const client = { apiKey: "§" };'),
  written("key.yaml", base64(privateKey()), "signing: §"),
  written("base64.txt", base64(`token: ${token}`), "§"),
  written("hex.txt", Buffer.from(token).toString("hex"), "§"),
  written("url.txt", `postgres%3A%2F%2Fapp%3A${random(16)}%40db.acme.io`, "https://acme.io/?db=§"),
])("the secret in $path blocks", async ({ path, text, value }) => {
  const { result, issues, shown } = await reviewAdded({ [path]: text });
  expect(issues).toMatchObject([{ severity: "blocker" }]);
  expect(result.verdict).toBe("fail");
  expect(shown).not.toContain(value);
});

test("public and encrypted values are not reported", async () => {
  const { result, issues } = await reviewAdded({
    "anon.ts": `export const key = "${jwt({ role: "anon" })}";\n`,
    "web.ts": `export default {\n  apiKey: "${googleKey}",\n  authDomain: "shop.firebaseapp.com",\n};\n`,
    "link.md": `https://b.s3.amazonaws.com/a?X-Amz-Credential=${keyId}%2F20300101%2Fs3&X-Amz-Signature=${hex(64)}\n`,
    "pay.ts": `export const apiKey = "pk_live_${random(24)}";\n`,
    "sops.yaml": `password: ENC[AES256_GCM,data:${random(24)},iv:${random(43)}=,type:str]\n`,
    "app.properties": `db.password=ENC(${random()})\ndb.url=mysql://app:ENC(${random()})@db.acme.io\n`,
  });
  expect(issues).toEqual([]);
  expect(result.verdict).toBe("pass");
});

test("a token that is split over strings is redacted", async () => {
  const [head, tail] = [token.slice(0, 12), token.slice(12)];
  const { shown, issues } = await reviewAdded({ "a.js": `export const a = "${head}" +\n  "${tail}";\n` });
  expect([head, tail].filter((part) => shown.includes(part))).toEqual([]);
  expect(issues).toHaveLength(1);
});

test("a token is found in UTF-16 and in a binary file", async () => {
  const { issues } = await reviewAdded({
    "wide.ps1": Buffer.from(`\ufeff$a = "${fakeToken("a")}"\r\n`, "utf16le"),
    "app.db": Buffer.from(`SQLite format 3\0\0\x01${fakeToken("b")}\0`),
  });
  expect(issues.map(({ file, severity }) => `${file} ${severity}`).sort()).toEqual([
    "app.db blocker",
    "wide.ps1 blocker",
  ]);
});

test("a token blocks after hundreds of doubtful secrets", async () => {
  const doubtful = lines(300, () => `password = "${weak()}"`);
  const { issues } = await reviewAdded({ "a.py": `${doubtful}a = "${token}"\n` });
  expect(issues).toContainEqual(expect.objectContaining({ severity: "blocker", line_start: 301 }));
  expect(issues.map(({ title }) => title)).toContain("Secrets added on 201 more lines");
});

test("the last of thousands of secrets is hidden where it has no name, in the same way each time", async () => {
  const last = weak();
  const repo = createRepo().stage({
    "a.txt": `remember ${last} for later\n`,
    "b.py": `${lines(2500, () => `pw = "${weak()}"`)}pw = "${last}"\n`,
  });
  const show = async () => JSON.stringify(await preview({ cwd: repo.dir, env: repo.env }));
  const shown = await show();
  expect(shown).toContain("remember [REDACTED:password] for later");
  expect(await show()).toBe(shown);
});
