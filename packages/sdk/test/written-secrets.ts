// Secrets as real projects write them. Every value is made at run time, so that no file of ours holds one.
import { createHash, generateKeyPairSync } from "node:crypto";

export interface WrittenSecret {
  path: string;
  text: string;
  /** What must not reach the model. */
  value: string;
}

let drawn = 0;
const bytes = (count: number) =>
  createHash("shake256", { outputLength: count }).update(`${drawn++}`).digest();
const pick = (choices: string[]) => choices[bytes(2).readUInt16BE() % choices.length];

export const hex = (length = 32) => bytes(length).toString("hex").slice(0, length);
export const random = (length = 32) =>
  bytes(length * 2)
    .toString("base64")
    .replace(/[+/=]/g, "")
    .slice(0, length);
export const base64 = (text: string | Buffer) => Buffer.from(text).toString("base64");
const uuid = () => [8, 4, 4, 4, 12].map((length) => hex(length)).join("-");
const word = () =>
  `${pick(["blue", "iron", "wild", "lazy", "cold", "gold", "tiny", "dark"])}${pick(["otter", "maple", "comet", "tiger", "river", "mango", "raven", "cedar"])}`;
/** A password as a person chooses one, such as "Blueotter1987". */
export const weak = () => `${word().replace(/^./, (first) => first.toUpperCase())}${1900 + drawn}`;
const symbols = () => `${random(5)}#${random(4)}!${random(3)}*7`;
const phrase = () => `${word()} ${word()} horse ${word()}`;
export const privateKey = () =>
  generateKeyPairSync("ec", { namedCurve: "P-256" })
    .privateKey.export({ type: "pkcs8", format: "pem" })
    .toString();
export const jwt = (claims: object) =>
  [JSON.stringify({ alg: "HS256", typ: "JWT" }), JSON.stringify(claims), bytes(32)]
    .map((part) => Buffer.from(part).toString("base64url"))
    .join(".");

/** `§` in the text stands for the value. */
export const written = (path: string, value: string, text: string): WrittenSecret => ({
  path,
  value,
  text: `${text.replaceAll("§", () => value)}\n`,
});

export const WRITTEN_SECRETS: WrittenSecret[] = [
  // Credential files
  written(".netrc", weak(), "machine api.heroku.com\n  login deploy@acme.io\n  password §"),
  written(".env", random(24), "PORT=3000\nSTRIPE=§"),
  written(".env.production", word(), "DB=§"),
  written(".npmrc", uuid(), "//npm.acme.io/:_authToken=§"),
  written(".pypirc", weak(), "[pypi]\nusername = acme\npassword = §"),
  written(".pgpass", weak(), "db.acme.io:5432:*:app:§"),
  written(".htpasswd", random(22), "admin:$apr1$x7Qp$§"),
  written(".git-credentials", weak(), "https://ci:§@git.acme.io"),
  written(".aws/credentials", random(40), "[default]\naws_secret_access_key = §"),
  written("kubeconfig", random(48), "users:\n- name: admin\n  user:\n    token: §"),
  written(".docker/config.json", base64(`ci:${weak()}`), '{"auths":{"r.acme.io":{"auth":"§"}}}'),
  written("prod.tfvars", weak(), 'region = "eu-west-1"\nrds_master = "§"'),
  written("config/master.key", hex(), "§"),
  written(".my.cnf", weak(), "[client]\nuser=root\npassword=§"),
  // Code
  written("auth.ts", random(40), 'const clientSecret =\n  "§";'),
  written("jwt.js", `${word()}-${word()}`, 'const key = process.env.JWT_SECRET || "§";'),
  written("session.ts", random(20), "app.use(session({ secret: env.SESSION ?? '§' }));"),
  written("sign.js", weak(), 'const signed = jwt.sign({ id: user.id }, "§");'),
  written("stripe.js", `sk_${"live"}_${random(24)}`, 'const stripe = require("stripe")("§");'),
  written("algolia.js", hex(), 'const client = algoliasearch("LATENCY01", "§");'),
  written("Db.java", weak(), 'dataSource.setPassword("§");'),
  written("Jdbc.java", weak(), 'conn = DriverManager.getConnection("jdbc:mysql://db/app", "root", "§");'),
  written("Props.java", symbols(), 'props.put("mail.smtp.password", "§");'),
  written("Store.java", weak(), 'private static final char[] KEYSTORE_PASS = "§".toCharArray();'),
  written("Api.kt", random(), 'private const val API_KEY: String = "§"'),
  written("Mail.cs", weak(), 'client.Credentials = new NetworkCredential("noreply@acme.io", "§");'),
  written("settings.py", `${symbols()}(${random(20)}`, "SECRET_KEY = '§'"),
  written("db.py", weak(), 'PASSWORD = os.getenv("DB_PASSWORD", "§")'),
  written("conn.py", word(), 'conn = psycopg2.connect(host="db", user="app", password="§")'),
  written("mail.py", weak(), 'server.login("alerts@acme.io", "§")'),
  written("fetch.py", weak(), 'requests.get(url, auth=("admin", "§"))'),
  written("flask_app.py", phrase(), 'app.config["SECRET_KEY"] = "§"'),
  written("main.go", random(), 'var signingKey = []byte("§")'),
  written("dsn.go", weak(), 'db, err := sql.Open("mysql", "app:§@tcp(db:3306)/app")'),
  written("flags.go", weak(), 'pass := flag.String("password", "§", "database password")'),
  written("client.rs", random(), 'const API_TOKEN: &str = "§";'),
  written("smtp.rb", weak(), "config.smtp_settings = { :user_name => 'acme', :password => '§' }"),
  written("fetch.rb", hex(40), "token = ENV.fetch('API_TOKEN') { '§' }"),
  written("wp-config.php", symbols(), "<?php\ndefine( 'DB_PASSWORD', '§' );"),
  written("link.php", weak(), '<?php\n$link = mysqli_connect("localhost", "shop", "§", "shop");'),
  written("wifi.ino", weak(), '#define WIFI_PSK "§"'),
  written("Keys.swift", hex(), 'request.setValue("§", forHTTPHeaderField: "X-Api-Key")'),
  written("prod.exs", random(64), 'config :app, AppWeb.Endpoint,\n  secret_key_base: "§"'),
  written("wallet.js", phrase(), 'const mnemonic = "§";'),
  written("hardhat.config.js", hex(64), 'module.exports = { accounts: ["0x§"] };'),
  written("setup.ps1", weak(), '$secure = ConvertTo-SecureString "§" -AsPlainText -Force'),
  written("build.gradle", weak(), "signingConfigs {\n  release {\n    storePassword '§'\n  }\n}"),
  // Configuration
  written("NuGet.Config", weak(), '<add key="ClearTextPassword" value="§"/>'),
  written("settings.xml", weak(), "<server>\n  <id>nexus</id>\n  <password>§</password>\n</server>"),
  written("beans.xml", weak(), '<property name="password">\n  <value>§</value>\n</property>'),
  written("Info.plist", hex(), "<dict>\n<key>APISecret</key>\n<string>§</string>\n</dict>"),
  written("strings.xml", hex(), '<string name="facebook_client_token">§</string>'),
  written("web.config", weak(), '<add name="Db" connectionString="Server=db;User Id=sa;Password=§;" />'),
  written("application.properties", word(), "spring.datasource.password=§"),
  written("application.yml", weak(), "datasource:\n  password: $" + "{DB_PASSWORD:§}"),
  written(
    "appsettings.json",
    `${base64(bytes(64))}`,
    '{"Storage":"AccountName=acme;AccountKey=§;EndpointSuffix=core.windows.net"}',
  ),
  written("config.toml", uuid(), '[heroku]\napi_key = "§"'),
  written("redis.conf", weak(), "port 6379\nrequirepass §"),
  written("wg0.conf", base64(bytes(32)), "[Interface]\nPrivateKey = §"),
  written("nginx.conf", random(), 'proxy_set_header Authorization "Bearer §";'),
  written("celery.cfg", weak(), "broker = amqp://worker:§@mq.acme.io:5672//"),
  written("cache.yml", weak(), "url: redis://:§@cache.acme.io:6379/0"),
  written("values.yaml", random(40), "webhookSecret: >-\n  §\nreplicas: 2"),
  written("task.json", weak(), '[{\n  "name": "SMTP_PASSWORD",\n  "value": "§"\n}]'),
  written("users.csv", weak(), "username,password,role\nalice,§,admin"),
  // Deployment
  written("deployment.yaml", weak(), "env:\n  - name: DB_PASSWORD\n    value: §"),
  written("tls.yaml", base64(privateKey()), "apiVersion: v1\nkind: Secret\ndata:\n  tls.key: §"),
  written("opaque.yaml", base64(weak()), "apiVersion: v1\ndata:\n  db: §\nkind: Secret"),
  written("docker-compose.yml", word(), "services:\n  db:\n    environment:\n      - POSTGRES_PASSWORD=§"),
  written(
    "compose.yaml",
    weak(),
    "services:\n  db:\n    environment:\n      MYSQL_ROOT_PASSWORD: $" + "{ROOT:-§}",
  ),
  written("Dockerfile", weak(), "FROM debian\nENV ADMIN_PASSWORD §"),
  written("ssh.Dockerfile", weak(), "FROM debian\nRUN echo 'root:§' | chpasswd"),
  written("variables.tf", weak(), 'variable "db_password" {\n  type    = string\n  default = "§"\n}'),
  written("stack.yaml", weak(), "Parameters:\n  DBPassword:\n    Type: String\n    Default: §"),
  written("hosts.ini", weak(), "web1 ansible_user=root ansible_ssh_pass=§"),
  written(
    ".github/workflows/ci.yml",
    uuid(),
    "steps:\n  - run: bash <(curl -s https://codecov.io/bash) -t §",
  ),
  written(".gitlab-ci.yml", weak(), "script:\n  - docker login -u ci -p § registry.acme.io"),
  written("Jenkinsfile", hex(40), "sh 'mvn sonar:sonar -Dsonar.login=§'"),
  // Commands, SQL and documents
  written("backup.sh", weak(), "mysqldump -u root -p§ shop > shop.sql"),
  written("call.sh", weak(), "curl -u admin:§ https://ci.acme.io/job"),
  written("copy.sh", weak(), "sshpass -p '§' scp build.tgz deploy@acme.io:"),
  written("psql.sh", word(), "PGPASSWORD=§ psql -h db -U app"),
  written("az.sh", symbols(), "az login --service-principal \\\n  --password '§' \\\n  --tenant acme"),
  written("flush.sh", weak(), "redis-cli -h cache -a § flushall"),
  written("cert.sh", weak(), "openssl pkcs12 -export -in a.pem -passout pass:§"),
  written("Makefile", hex(), 'deploy:\n\tcurl -H "X-Auth-Token: §" https://api.acme.io/deploy'),
  written("users.sql", weak(), "CREATE USER 'app'@'%' IDENTIFIED BY '§';"),
  written("roles.sql", word(), "ALTER ROLE app WITH ENCRYPTED PASSWORD '§';"),
  written("seed.sql", weak(), "INSERT INTO users (name, password) VALUES ('admin', '§');"),
  written("api.http", base64(`admin:${weak()}`), "GET https://api.acme.io/me\nAuthorization: Basic §"),
  written("weather.js", hex(), 'fetch("https://api.openweathermap.org/data/2.5/weather?q=Oslo&appid=§");'),
  written("notify.py", random(68), 'HOOK = "https://discord.com/api/webhooks/912345678901234567/§"'),
  written("supabase.ts", jwt({ iss: "supabase", role: "service_role" }), 'createClient(url, "§");'),
  written("README.md", weak(), "Log in to staging as `admin` with the password `§`."),
  written("RUNBOOK.md", weak(), "- **User:** ops\n- **Password:** §"),
];
