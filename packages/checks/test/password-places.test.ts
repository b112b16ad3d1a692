import { expect, test } from "vitest";
import { scanSecrets } from "../src/index.js";
import { PASSWORD_PLACES } from "./password-places.js";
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
