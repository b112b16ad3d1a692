import { valueAt } from "./assigned-values.js";
import { type Secret, suspect } from "./secret.js";
import { isReference, soundsMadeUp } from "./values.js";

/** Separates two arguments, in a shell or in a list such as `["-p", "…"]`. */
const GAP = `(?:["'], ?| +)`;
const ARGUMENT = String.raw`[^\s|;&]{1,100} +`;

/** A program, and what comes right before the password among its arguments. */
const PASSWORD_ARGUMENTS: readonly (readonly [program: string, lead: string])[] = [
  [String.raw`mysql\w{0,8}|mariadb[\w-]{0,8}|7za?|rar|unrar`, String.raw`[\s"']-p(?![\s"'],?\s)`],
  [
    String.raw`sshpass|mongo\w{0,8}|login|cqlsh|cypher-shell|xfreerdp|useradd|signtool`,
    String.raw`[\s"'][-/]p(?:${GAP}|[=:])`,
  ],
  ["sqlcmd|bcp|osql|isql|ipmitool|zip|unzip|mosquitto_[ps]ub", String.raw`[\s"']-P${GAP}?`],
  ["redis-cli|valkey-cli", String.raw`[\s"'](?:-a|AUTH)${GAP}`],
  ["ldap[a-z]{3,6}", String.raw`\s-w${GAP}`],
  [
    "curl|https?|lftp|smbclient|etcdctl",
    String.raw`[\s"'](?:-[A-Za-z]{0,4}[uUa]|--(?:proxy-)?user|--auth)(?:${GAP}|=)?["']?[^\s:%,"']{0,100}[:%,]`,
  ],
  ["openssl", String.raw`\s(?:pass:|-k +)`],
  // Any program that is given a user just before. A number there is a port, and a plain word may be a database.
  [
    String.raw`(?<=\s-)[uU]|(?<=\s--)user(?:name)?`,
    String.raw`^[ =]${ARGUMENT}-[pP] +(?!\d+\b|[a-z_]{1,11}(?!\S))`,
  ],
  ["snmp-server|snmp|snmp(?:bulk)?(?:walk|get|set)", String.raw`\s(?:community|-c) +`],
  ["NEO4J_AUTH", "neo4j/"],
  ["net use", `/user:${ARGUMENT}`],
  ["secrets? (?:set|put)", String.raw`\s(?:--body|--value|-b) +`],
  ["create secret", String.raw`--from-literal[= ][\w.-]{1,100}=`],
  ["nuget push", String.raw`\s-k +`],
  ["sudo -S|passwd|kinit", "<<< *"],
  ["ssh-keygen", String.raw`\s-[NP] +`],
  ["codecov|security", String.raw`\s-[tpP] +`],
  [
    "htpasswd",
    String.raw`^ +-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} +(?:${ARGUMENT}){1,2}(?=[^\s|>]{1,100} *(?:$|[|>&]))`,
  ],
  ["net user|add_user|change_password|wpa_passphrase", `^ +${ARGUMENT}`],
  ["mc alias set|mc config host add", `^ +(?:${ARGUMENT}){3}`],
  ["ConvertTo-SecureString", "^ +(?:-String +)?(?!-)"],
  [
    "echo|printf",
    String.raw`^ +(?:-[ne] +)?(?:["']?\w{1,40}:)?(?=[^\s|]{1,100} *\| *(?:sudo )?(?:chpasswd|passwd|kinit|sudo -S|-S|[^|]{0,100}--pass(?:word|phrase)-(?:stdin|fd)))`,
  ],
];

const RULES = PASSWORD_ARGUMENTS.map(([program, lead]) => ({
  program: new RegExp(String.raw`\b(?:${program})(?![\w:-])`, "g"),
  lead: new RegExp(lead),
}));

/** Passwords that a program takes by a short option or by position. A long option is a sensitive name like any other. */
export function* findCommandPasswords(text: string): Generator<Secret> {
  for (const { program, lead } of RULES) {
    for (const match of text.matchAll(program)) {
      const from = match.index + match[0].length;
      // The command ends with its line, unless a backslash continues it.
      const [command = ""] = text.slice(from, from + 400).split(/(?<![\\\r])\r?\n| && |; /, 1);
      const found = lead.exec(command);
      const argument = found && valueAt(text, from + found.index + found[0].length);
      if (!argument) continue;
      const { start, end } = argument;
      const value = text.slice(start, end);
      if (value.length < 4 || /^[-/]|^\$\w|^\d+:\d+$/.test(value) || isReference(value)) continue;
      yield suspect(start, end, "password", !soundsMadeUp(value));
    }
  }
}
