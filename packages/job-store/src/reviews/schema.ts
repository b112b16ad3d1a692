import { CATEGORIES, type ErrorCode, SEVERITIES } from "@vetdiff/core";
import * as z from "zod/mini";

const text = z.string();
const texts = z.array(text);
const count = z.number().check(z.gte(0));
const line = z.int().check(z.gte(0));

const report = {
  severity: z.enum(SEVERITIES),
  category: z.enum(CATEGORIES),
  title: text,
  file: text,
  side: z.enum(["old", "new"]),
  line_start: z.nullable(line),
  line_end: z.nullable(line),
  rationale: text,
  recommendation: text,
  suggested_patch: z.nullable(text),
  confidence: z.number(),
  sources: texts,
  fingerprint: text,
  origin: z.enum(["lens", "check"]),
  quote: text,
};

const issue = {
  ...report,
  id: text,
  frame: z.nullable(z.looseObject({ line_start: line, lines: texts })),
  merged: z.optional(z.array(z.looseObject(report))),
};

// Later releases may add error codes.
const errorCode = z.custom<ErrorCode>((value) => typeof value === "string");

/** Every object is loose, because later releases may add keys without a new format. */
export const savedReviewSchema = z.looseObject({
  format: z.literal(1),
  id: text,
  verdict: z.enum(["pass", "fail", "incomplete", "skipped"]),
  summary: text,
  model: z.nullable(text),
  issues: z.array(z.looseObject(issue)),
  suppressed: z.array(
    z.looseObject({
      ...issue,
      reason: z.enum(["filtered", "dismissed", "refuted", "unanchored"]),
      detail: text,
    }),
  ),
  coverage: z.array(
    z.looseObject({
      file: text,
      status: z.enum(["reviewed", "checked", "failed", "excluded"]),
      reason: z.optional(text),
    }),
  ),
  usage: z.looseObject({ requests: count, input_tokens: count, output_tokens: count, cached_files: count }),
  fail_on: z.enum(SEVERITIES),
  created_at: z.iso.datetime({ offset: true }),
  change: z.looseObject({ kind: text, label: text }),
  branch: z.nullable(text),
  commit: z.nullable(text),
  objective: z.nullable(text),
  profile: z.nullable(text),
  lenses: texts,
  notices: texts,
  hint: z.optional(text),
  error: z.optional(z.looseObject({ code: errorCode, message: text, hint: text })),
  project_path: text,
  background: z.optional(z.boolean()),
  diff: text,
});
