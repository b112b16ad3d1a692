import type { Check, CheckFinding, CheckInput, FileDiff } from "@vetdiff/core";
import { plural, throwIfAborted } from "@vetdiff/core/internal";
import { type Excerpt, excerptOf, lineCounter } from "../kit/excerpt.js";
import { isSample } from "../kit/paths.js";
import { findSecrets } from "../secrets/scan.js";
import type { Secret } from "../secrets/secret.js";

const MAX_FINDINGS_PER_FILE = 100;

/** How the words of a kind are spelled in a title. */
const SPELLINGS =
  "1Password Anthropic API Atlassian AWS Azure Databricks DigitalOcean Docker Doppler Figma GitHub GitLab Google " +
  "Grafana Groq HashiCorp HuggingFace ID JWT Linear Notion OAuth OpenAI OpenRouter Postman PyPI RubyGems " +
  "SendGrid Shopify Slack Stripe Supabase URL Vault Vercel xAI";

interface Located extends Secret {
  /** The secret without the layout of a key's lines, so that it is known again after a move. */
  value: string;
  line: number;
  endLine: number;
  changed: boolean;
}

export const secretCheck: Check = {
  id: "secret",
  severity: "blocker",
  category: "security",
  description: "A key, token or password was added.",
  async run(input) {
    const files = [...input.files, ...input.excluded];
    const findings: CheckFinding[] = [];
    let moved: Set<string> | undefined;
    for (const file of files) {
      throwIfAborted(input.signal);
      const added = (await secretsOn(file, "new")).filter((secret) => secret.changed);
      if (added.length === 0) continue;
      moved ??= await removedSecrets(files);
      const old = await oldSecrets(file, input);
      const fresh = added.filter(({ value }) => !moved?.has(value) && !old.has(value));
      findings.push(...report(file, fresh, input));
    }
    return findings;
  },
};

async function secretsOn(file: FileDiff, side: "old" | "new"): Promise<Located[]> {
  const located: Located[] = [];
  for (const hunk of file.hunks) {
    const excerpt = excerptOf(hunk, side);
    const lineAt = lineCounter(excerpt.text);
    for (const secret of await findSecrets(excerpt.text)) located.push(locate(secret, excerpt, lineAt));
  }
  return located;
}

function locate(
  secret: Secret,
  { start, lines, text }: Excerpt,
  lineAt: (offset: number) => number,
): Located {
  const first = lineAt(secret.start);
  const last = lineAt(secret.end - 1);
  const own = lines.slice(first, last + 1).map((line) => line.kind !== "context");
  return {
    ...secret,
    value: identityOf(text, secret),
    line: start + first + own.indexOf(true),
    endLine: start + first + own.lastIndexOf(true),
    changed: own.includes(true),
  };
}

function identityOf(text: string, { start, end, kind }: Secret): string {
  const value = text.slice(start, end);
  return kind === "private-key" ? value.replace(/\\[nrt]|[^A-Za-z0-9]/g, "") : value;
}

async function removedSecrets(files: readonly FileDiff[]): Promise<Set<string>> {
  const values = new Set<string>();
  for (const file of files) {
    for (const secret of await secretsOn(file, "old")) if (secret.changed) values.add(secret.value);
  }
  return values;
}

async function oldSecrets(file: FileDiff, input: CheckInput): Promise<Set<string>> {
  const values = new Set((await secretsOn(file, "old")).map((secret) => secret.value));
  const text = (await input.text(file, "old")) ?? "";
  for (const secret of await findSecrets(text)) values.add(identityOf(text, secret));
  return values;
}

/** One finding for each line, the certain ones first so that the bound never hides a blocker. */
function report(file: FileDiff, secrets: readonly Located[], input: CheckInput): CheckFinding[] {
  const byLine = new Map<number, Located>();
  for (const secret of secrets.toSorted((a, b) => Number(b.certain) - Number(a.certain))) {
    if (!byLine.has(secret.line)) byLine.set(secret.line, secret);
  }
  const over = byLine.size - MAX_FINDINGS_PER_FILE;
  if (over > 0) input.limited(file, `${plural(over, "more line")} with secrets not listed`);
  return [...byLine.values()].slice(0, MAX_FINDINGS_PER_FILE).map((secret) => finding(file, secret));
}

function finding(file: FileDiff, { kind, certain, line, endLine }: Located): CheckFinding {
  const spellings = SPELLINGS.split(" ");
  const name = kind
    .split("-")
    .map((word) => spellings.find((spelling) => spelling.toLowerCase() === word) ?? word)
    .join(" ");
  const place = { file: file.path, line, endLine };
  // A key pair among test data is usually made for the test. A token there was still issued by someone.
  if (certain && !(kind === "private-key" && isSample(file.path))) {
    return {
      ...place,
      title: `Secret added: ${name}`,
      rationale:
        "Anyone who can read the repository can use it, and it stays in the history after it is deleted.",
      recommendation:
        "Read it from the environment or a secret store instead. If it has been pushed or shared, revoke it.",
    };
  }
  return {
    ...place,
    severity: "medium",
    title: `Possible secret added: ${name}`,
    rationale:
      "This looks like a credential. If it is a real one, anyone who can read the repository can use it.",
    recommendation:
      "If it is real, read it from the environment or a secret store instead. If not, a plain placeholder makes that clear.",
  };
}
