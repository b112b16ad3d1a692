import { type Secret, WORD_START } from "./secret.js";
import { isExampleToken, looksRandom } from "./values.js";

interface Shape {
  kind: string;
  /** Has no capturing group, and can fail only within a bounded length, which keeps the search linear. */
  pattern: RegExp;
  /** The prefix is so distinctive that it counts in the middle of a word too. */
  anywhere?: true;
  /** Names and words can have this shape, so the rest must look generated. */
  ambiguous?: true;
  uncertain?: true;
}

const SHAPES: readonly Shape[] = [
  { kind: "github-token", pattern: /gh[pousr]_[A-Za-z0-9]{36}[A-Za-z0-9]*/, anywhere: true },
  { kind: "github-token", pattern: /github_pat_[A-Za-z0-9]{22}_[A-Za-z0-9]{40}\w*/, anywhere: true },
  { kind: "github-token", pattern: /github_pat_\w{82}/ },
  { kind: "gitlab-token", pattern: /glpat-[\w-]{20}[\w-]*(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?/ },
  {
    kind: "gitlab-token",
    pattern: /gl(?:dt|rt|ptt|ft|cbt|imt|oas|soat|agent)-[\w-]{20}[\w-]*/,
    ambiguous: true,
  },
  { kind: "aws-access-key-id", pattern: /(?:AKIA|ASIA(?=[A-Z]{0,15}\d))[A-Z0-9]{16}(?![A-Za-z0-9])/ },
  { kind: "anthropic-key", pattern: /sk-ant-[a-z]{3,5}\d\d-[\w-]{32}[\w-]*/, anywhere: true },
  { kind: "anthropic-key", pattern: /sk-ant-[\w-]{32}[\w-]*/, ambiguous: true },
  { kind: "openrouter-key", pattern: /sk-or-v1-[0-9a-f]{64}/ },
  { kind: "openai-key", pattern: /sk-(?:proj|svcacct|admin|None)-[\w-]{40}[\w-]*/ },
  { kind: "openai-key", pattern: /sk-[A-Za-z0-9]{48}[A-Za-z0-9]*/ },
  { kind: "api-key", pattern: /sk-(?:proj-)?[A-Za-z0-9]{20}[\w-]*/, ambiguous: true, uncertain: true },
  { kind: "xai-key", pattern: /xai-[A-Za-z0-9]{80}/ },
  { kind: "google-api-key", pattern: /AIza[\w-]{35}(?![\w-])/ },
  { kind: "google-oauth-secret", pattern: /GOCSPX-[\w-]{28}/ },
  { kind: "google-oauth-token", pattern: /ya29\.[\w-]{50}[\w-]*/ },
  { kind: "stripe-key", pattern: /[sr]k_live_[A-Za-z0-9]{20}[A-Za-z0-9]*/ },
  {
    kind: "stripe-test-key",
    pattern: /[sr]k_test_[A-Za-z0-9]{24}[A-Za-z0-9]*/,
    ambiguous: true,
    uncertain: true,
  },
  { kind: "webhook-secret", pattern: /whsec_[A-Za-z0-9+/]{32}[A-Za-z0-9+/=]*/, uncertain: true },
  { kind: "slack-token", pattern: /(?:xox[abeoprs]|xapp)-\d{1,14}-[A-Za-z0-9-]{20}[A-Za-z0-9-]*/ },
  { kind: "slack-webhook", pattern: /T[A-Z0-9]{8,12}\/B[A-Z0-9]{8,12}\/[A-Za-z0-9]{24}(?![A-Za-z0-9+/=])/ },
  { kind: "pypi-token", pattern: /pypi-AgE[\w-]{50}[\w-]*/, anywhere: true },
  { kind: "rubygems-key", pattern: /rubygems_[0-9a-f]{48}/ },
  { kind: "huggingface-token", pattern: /hf_[A-Za-z0-9]{34}(?![A-Za-z0-9])/ },
  { kind: "digitalocean-token", pattern: /do[opr]_v1_[0-9a-f]{64}/ },
  { kind: "doppler-token", pattern: /dp\.(?:pt|sa|ct)\.[A-Za-z0-9]{40,44}/ },
  { kind: "postman-key", pattern: /PMAK-[0-9a-f]{24}-[0-9a-f]{34}/ },
  { kind: "supabase-key", pattern: /sbp_[0-9a-f]{40}|sb_secret_[\w-]{31}/ },
  { kind: "atlassian-token", pattern: /ATATT3[\w=-]{100}[\w=-]*/ },
  { kind: "api-key", pattern: /LTAI[A-Za-z0-9]{20}|[A-Za-z0-9]{14}\.atlasv1\.[\w-]{60,70}/, uncertain: true },
  { kind: "age-key", pattern: /AGE-SECRET-KEY-1[0-9A-Z]{58}/ },
];

/** Two patterns, with one capturing group for each of their shapes. */
const SEARCHES = [true, false].map((anywhere) => {
  const shapes = SHAPES.filter((shape) => Boolean(shape.anywhere) === anywhere);
  const choices = shapes.map((shape) => `(${shape.pattern.source})`).join("|");
  return { shapes, pattern: new RegExp(`${anywhere ? "" : WORD_START}(?:${choices})`, "g") };
});

/** Tokens that are known by their prefix and length. Checksums are ignored: a token with one typo can still be guessed. */
export function* findTokens(text: string): Generator<Secret> {
  for (const { shapes, pattern } of SEARCHES) {
    for (const match of text.matchAll(pattern)) {
      const token = match[0];
      const shape = shapes[match.indexOf(token, 1) - 1];
      if (!shape || isExampleToken(token) || (shape.ambiguous && !looksRandom(token.slice(-32)))) continue;
      const end = match.index + token.length;
      yield { start: match.index, end, kind: shape.kind, confidence: shape.uncertain ? "likely" : "certain" };
      if (shape.kind === "aws-access-key-id") yield* findAwsSecretAfter(text, end);
    }
  }
}

// An AWS secret has no prefix, but often follows its id with no name, as in a CSV file or a call.
function* findAwsSecretAfter(text: string, from: number): Generator<Secret> {
  const match = /(?<![\w+/])[A-Za-z0-9+/]{40}(?![\w+/=])/.exec(text.slice(from, from + 200));
  if (!match || !/[A-Z]/.test(match[0]) || !looksRandom(match[0]) || isExampleToken(match[0])) return;
  const start = from + match.index;
  yield { start, end: start + 40, kind: "aws-secret-key", confidence: "certain" };
}
