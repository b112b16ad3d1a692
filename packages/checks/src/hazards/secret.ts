import type { Check, CheckFinding, CheckInput, FileDiff } from "@vetdiff/core";
import { throwIfAborted } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import { isSample } from "../kit/paths.js";
import { type Located, secretsInBinary, secretsOn } from "../secrets/locate.js";
import { compareConfidence } from "../secrets/secret.js";

const MAX_FINDINGS_PER_FILE = 100;

/** How the words of a kind are spelled in a title. */
const SPELLINGS =
  "1Password Anthropic API Atlassian AWS Azure Databricks DigitalOcean Docker Doppler Figma GitHub GitLab Google " +
  "Grafana Groq HashiCorp HuggingFace ID JWT Linear Notion OAuth OpenAI OpenRouter Postman PyPI RubyGems " +
  "SendGrid Shopify Slack Stripe Supabase URL Vault Vercel xAI";

export const secretCheck: Check = {
  id: "secret",
  severity: "blocker",
  category: "security",
  description: "A key, token or password was added.",
  async run(input) {
    const files = [...input.files, ...input.excluded];
    const findings: CheckFinding[] = [];
    let removed: Set<string> | undefined;
    for (const file of files) {
      throwIfAborted(input.signal);
      const found = file.binary ? await secretsInBinary(file, input) : await secretsOn(file, "new", input);
      const added = found.filter(({ changed, confidence }) => changed && confidence !== "possible");
      if (added.length === 0) continue;
      removed ??= await removedSecrets(files, input);
      const old = new Set((await secretsOn(file, "old", input)).map(({ value }) => value));
      const fresh = added.filter(({ value }) => !removed?.has(value) && !old.has(value));
      findings.push(...report(file, fresh));
    }
    return findings;
  },
};

/** A secret that the change removes in one place and adds in another has only moved. */
async function removedSecrets(files: readonly FileDiff[], input: CheckInput): Promise<Set<string>> {
  const values = new Set<string>();
  for (const file of files) {
    for (const secret of await secretsOn(file, "old", input)) if (secret.changed) values.add(secret.value);
  }
  return values;
}

/** One finding for each line, the surest first. Those beyond the bound share one finding, as severe as the worst. */
function report(file: FileDiff, secrets: readonly Located[]): CheckFinding[] {
  const byLine = new Map<number | undefined, Located>();
  for (const secret of secrets.toSorted((a, b) => compareConfidence(b, a))) {
    if (!byLine.has(secret.lines?.line)) byLine.set(secret.lines?.line, secret);
  }
  const findings = [...byLine.values()]
    .slice(0, MAX_FINDINGS_PER_FILE + 1)
    .map((secret) => finding(file, secret));
  const rest = findings[MAX_FINDINGS_PER_FILE];
  if (rest) rest.title = `Secrets added on ${plural(byLine.size - MAX_FINDINGS_PER_FILE, "more line")}`;
  return findings;
}

function finding(file: FileDiff, { kind, confidence, lines }: Located): CheckFinding {
  const spellings = SPELLINGS.split(" ");
  const name = kind
    .split("-")
    .map((word) => spellings.find((spelling) => spelling.toLowerCase() === word) ?? word)
    .join(" ");
  const place = { file: file.path, ...lines };
  // A key pair among test data is usually made for the test. A token there was still issued by someone.
  if (confidence === "certain" && !(kind === "private-key" && isSample(file.path))) {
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
