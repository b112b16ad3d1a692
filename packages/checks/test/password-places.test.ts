import { expect, test } from "vitest";
import { scanSecrets } from "../src/index.js";
import { PASSWORD_PLACES } from "./password-places.js";
import { run } from "./run-check.js";
import { noise } from "./samples.js";

test.each([
  ["a chosen password", ["Winter", 2031, "!"].join("")],
  ["a generated password", noise(20)],
])("covers %s wherever it is written", async (_, password) => {
  const missed: string[] = [];
  for (const [path, text] of PASSWORD_PLACES) {
    const at = text.indexOf("§");
    const spans = await scanSecrets(`${text.replace("§", password)}\n`, path);
    if (!spans.some(({ start, end }) => start <= at && end >= at + password.length)) missed.push(text);
  }
  expect(missed).toEqual([]);
});

test.each([
  ["a.ts", "const password = form.get('password');\nconst token = await getToken('github');"],
  ["a.ts", 'if (token.type === "keyword") throw new Error("The password must have 8 letters");'],
  ["a.ts", 'const schema = { password: "required|min:8", passwordLabel: t("auth.password") };'],
  ["a.pyw", "password = stored_pw2"],
  ["a.rake", "password = new_password"],
  ["a.py", 'password = os.environ["DB_PASSWORD"].encode("latin1")\nheaders["Authorization"] = _digest_auth'],
  ["a.rb", 'fetch_secrets("app/prod/SECRET1", "secret2")'],
  ["a.js.map", '{"sourcesContent":["merge({ withCredentials: defaultToConfig2, a: 1 })"]}'],
  ["a.md", '<a href="https://acme.io/?a&#x3D;b&amp;utm_campaign&#x3D;sponsorship">'],
  ["a.md", "- Pass `--no-deprecation` to Node.js"],
  ["a.vue", '<label for="consumer-secret" class="form-label">'],
  ["a.sh", 'mysql -u root -p shop\ncurl -u "$USER:$TOKEN" https://acme.io\ndocker run -u 1000 -p 80:80 app'],
  ["a.yml", "password: ${{ secrets.DB_PASSWORD }}\nsecretName: tls-cert\nsecrets:\n  - db_password"],
  ["locales/de/credentials.json", '{ "password": "Kennwort" }'],
  [".github/workflows/secrets.yml", "jobs:\n  scan:\n    runs-on: ubuntu-latest"],
  ["bin/credentials", "#!/bin/sh\nexec vault read app"],
  ["CHANGELOG.md", "Check the password's length (by @Maker99X)"],
])("leaves the code of %s alone: %j", async (path, text) => {
  expect(await scanSecrets(text, path)).toEqual([]);
});

async function redacted(path: string, text: string): Promise<string[]> {
  return (await scanSecrets(text, path)).map(({ start, end }) => text.slice(start, end));
}

test.each([
  "my dog has 4 legs",
  "cottage by the sea",
  "I love Paris in 2019!",
  "Пароль2024!",
  "芝麻开门吧",
  "1.21Gigawatts!",
  "ACME_PROD_2024",
  "john.smith",
  "SuperSecret",
  "2024-06-01",
  "ann@acme.com",
  "k9{Xw}Lp2$vQ8zR",
  "a|b:c d",
])("covers all of %j under a telling name", async (value) => {
  for (const [path, text] of [
    ["a.py", 'DB_PASSWORD = "§"'],
    ["a.json", '{ "clientSecret": "§" }'],
    ["a.yml", "wifi:\n  password: § # ours"],
    ["a.properties", "mail.password=§\r\nmail.port=25"],
    ["a.xml", "<password>§</password>"],
  ] as const)
    expect(
      await redacted(
        path,
        text.replace("§", () => value),
      ),
    ).toEqual([value]);
});

test.each([
  ["a.py", 'PASSWORD = "§"', "$Thunderbird"],
  ["a.py", 'PASSWORD = "§"', "<9fK2!xLq7Zp]"],
  ["a.py", 'PASSWORD = "§"', ")open sesame "],
  ["a.py", 'API_TOKEN = "§"', "open sesame"],
  ["a.yml", "run: |\n  PGPASSWORD=§ psql shop", "sunflower"],
  ["switch.cfg", "snmp-server community § RW", "n0cR3adWrite"],
  ["snmpd.conf", "rocommunity § 10.0.0.0/8", "n0cR3ad"],
  [".restic-password", "§\n", "copperwindmill"],
  ["openvpn/auth.txt", "§\n", "duskyplumtree"],
  ["env.production", "STRIPE=§\n", "ivorythistle"],
])("covers the secret of %s in %j", async (path, text, value) => {
  expect(
    await redacted(
      path,
      text.replace("§", () => value),
    ),
  ).toEqual([value]);
});

test.each([
  ["a.sh", 'PASSWORD="$answer"\nSECRET="$(cat /run/a)"'],
  ["a.py", 'PASSWORD = "DB_PASSWORD"\nsecret = f"{prefix}-{name}"\npassword = "/run/secrets/db"'],
  ["a.yml", "password: !Ref Db\nsecret: *shared\nmax_tokens: 4096\ntoken: $CI_JOB"],
  ["docs/auth.txt", "Users sign in\nwith a form.\n".repeat(5)],
  ["a.yml", "secret: # Ask the operator\npassword: Enter your password"],
  ["a.html", '<a href="/manual#password">Read the manual</a>'],
  ["env.go", "package env"],
])("leaves what only stands for a secret in %s: %j", async (path, text) => {
  expect(await redacted(path, text)).toEqual([]);
});

test.each([
  `dp.st.prd.${noise(43)}`,
  `NRAK-${noise(27).toUpperCase()}`,
  `pul-${noise(40, "a", "hex")}`,
  `pscale_pw_${noise(43)}`,
  `xkeysib-${noise(64, "a", "hex")}-${noise(16)}`,
  `key-${noise(32, "a", "hex")}`,
  `sq0atp-${noise(22)}`,
  `tskey-auth-${noise(12)}-${noise(32)}`,
  `squ_${noise(40, "a", "hex")}`,
  `LTAI5t${noise(18)}`,
  `${noise(14)}.atlasv1.${noise(67)}`,
])("reports a vendor's token that has no name, without blocking (%#)", async (token) => {
  const findings = await run("secret", {}, { "a.py": `c = Service("${token}")\n` });
  expect(findings).toMatchObject([{ severity: "medium" }]);
});
