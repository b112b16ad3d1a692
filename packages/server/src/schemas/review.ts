import { CATEGORIES, type Issue, type Review, SEVERITIES } from "@vetdiff/core";
import * as z from "zod/mini";

export const text = z.string();
export const texts = z.array(text);
export const count = z.int().check(z.gte(0));
export const severity = z.enum(SEVERITIES);
export const verdict = z.enum(["pass", "fail", "incomplete", "skipped"]);
export const change = z.object({ kind: text, label: text });
export const errorInfo = z.object({ code: text, message: text, hint: text });

const spent = { requests: count, input_tokens: count, output_tokens: count };

export const drilldown = z.object({
  root_cause: text,
  impact: text,
  fix: text,
  test_idea: text,
  model: text,
  created_at: text,
  usage: z.object({ ...spent, cached_files: z.optional(count) }),
});

const report = z.object({
  severity,
  category: z.enum(CATEGORIES),
  title: text,
  file: text,
  side: z.enum(["old", "new"]),
  line_start: z.nullable(count),
  line_end: z.nullable(count),
  rationale: text,
  recommendation: text,
  suggested_patch: z.nullable(text),
  confidence: z.number(),
  sources: texts,
  fingerprint: text,
  origin: z.enum(["lens", "check"]),
  quote: text,
});

export const issue = z.extend(report, {
  id: text,
  frame: z.nullable(z.object({ line_start: count, lines: texts })),
  merged: z.optional(z.array(report)),
  drilldown: z.optional(drilldown),
}) satisfies z.ZodMiniType<Issue>;

export const coverage = z.object({
  file: text,
  status: z.enum(["reviewed", "checked", "failed", "excluded"]),
  reason: z.optional(text),
});

export const review = z.object({
  format: z.literal(1),
  id: text,
  verdict,
  summary: text,
  model: z.nullable(text),
  issues: z.array(issue),
  suppressed: z.array(
    z.extend(issue, { reason: z.enum(["filtered", "dismissed", "refuted", "unanchored"]), detail: text }),
  ),
  coverage: z.array(coverage),
  usage: z.object({ ...spent, cached_files: count }),
  fail_on: severity,
  created_at: text,
  change,
  branch: z.nullable(text),
  commit: z.nullable(text),
  objective: z.nullable(text),
  profile: z.nullable(text),
  lenses: texts,
  notices: texts,
  hint: z.optional(text),
  error: z.optional(errorInfo),
}) satisfies z.ZodMiniType<Omit<Review, "error">>;

const plan = z.object({
  change,
  objective: z.nullable(text),
  model: z.nullable(text),
  lenses: texts,
  files: count,
  excluded: count,
  added_lines: count,
  removed_lines: count,
  requests: count,
  cached_files: count,
  context: z.object({
    files: texts,
    omitted: texts,
    bytes: count,
    user_context: z.boolean(),
    code: z.boolean(),
  }),
});

export const reviewEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("start"), id: text, plan }),
  z.object({ type: z.literal("diff"), diff: text }),
  z.object({ type: z.literal("lens_start"), lens: text, index: count, total: count }),
  z.object({ type: z.literal("progress"), done: count, total: count, elapsed_ms: z.number() }),
  z.object({ type: z.literal("retry"), lens: text, reason: text, wait_ms: z.number() }),
  z.object({ type: z.literal("issue"), issue }),
  z.object({ type: z.literal("lens_complete"), lens: text, issues: count, failed: z.boolean() }),
  z.object({ type: z.literal("notice"), message: text }),
  z.object({ type: z.literal("complete"), review }),
  z.object({ type: z.literal("error"), error: errorInfo }),
]);
