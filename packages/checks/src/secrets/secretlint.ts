import { type Secret, WORD_START } from "./secret.js";
import { isExampleToken } from "./values.js";

/**
 * The rules taken from secretlint, each with the prefix of its tokens. Its other rules read the disk, obey
 * comments in the text, or cover less than this package's own finders do.
 */
const PREFIXES = {
  "1password": "ops_ey",
  databricks: "dapi",
  docker: "dckr_pat_",
  figma: "figd_",
  grafana: "gl(?:c|sa)_",
  groq: "gsk_",
  "hashicorp-vault": "hv[sbr]\\.",
  linear: "lin_api_",
  notion: "ntn_",
  npm: "npm_",
  sendgrid: "SG\\.[\\w-]{22}\\.",
  shopify: "shp(?:pa|ca|at|ss)_",
  vercel: "vc[piark]_",
};

const PREFIX_GROUPS = Object.values(PREFIXES).map((prefix) => `(${prefix})`);
const CANDIDATE = new RegExp(String.raw`${WORD_START}(?:${PREFIX_GROUPS.join("|")})[\w+/=-]{20,1400}`, "g");

/** The part of secretlint's rule interface that those rules use. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => string; report(found: { range: [number, number] }): void },
    options: object,
  ): { file(source: { content: string; filePath: string }): unknown };
}

/** Loads the rules only when a word could be one of their tokens, and shows them that word alone. */
export async function findWithSecretlint(text: string): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (const match of text.matchAll(CANDIDATE)) {
    const rules = (await import("@secretlint/secretlint-rule-preset-recommend")).rules as unknown as Rule[];
    const name = Object.keys(PREFIXES)[match.slice(1).findIndex(Boolean)];
    const kind = name === "sendgrid" ? "sendgrid-key" : `${name}-token`;
    const report = ({ range: [start, end] }: { range: [number, number] }) => {
      if (isExampleToken(match[0].slice(start, end))) return;
      secrets.push({ start: match.index + start, end: match.index + end, kind, confidence: "certain" });
    };
    const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
    await rule
      ?.create({ createTranslator: () => () => "", report }, {})
      .file({ content: match[0], filePath: "" });
  }
  return secrets;
}
