import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { review } from "@vetdiff/sdk";
import { createRepo, fakeToken, scratchDir } from "@vetdiff/testkit";
import { damagedJson, damagedText, damageFile, runs, unlessRefused } from "@vetdiff/testkit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePayload, readEvent } from "../src/agents/protocols.js";
import { newRecord, readRecord, writeRecord } from "../src/agents/record.js";
import { readResult, writeJobFile } from "../src/jobs/files.js";
import { readStatus } from "../src/jobs/status.js";
import { parseUpdates, whyIgnored } from "../src/push/updates.js";

test("git's hook input gives an update for every line, or is refused", async () => {
  const lines = `${"0".repeat(40)} ${"a".repeat(40)} refs/heads/main\n${"b".repeat(40)} ${"c".repeat(40)} refs/tags/v1\n`;
  const property = fc.asyncProperty(
    damagedText(fc.constant(lines), [" ", "\t", "*", "{", "\u00a0"]),
    async (input) => {
      const updates = await unlessRefused(() => parseUpdates(input));
      if (!updates) return;
      expect(updates).toHaveLength(
        input
          .replace(/^\ufeff/, "")
          .split("\n")
          .filter((line) => /[^ \t\r]/.test(line)).length,
      );
      for (const update of updates.filter(
        ({ ref, new: id }) => /^refs\/heads\/./s.test(ref) && /[^0]/.test(id),
      ))
        expect(whyIgnored(update, { include: ["*"] }), update.ref).toBeNull();
    },
  );
  await fc.assert(property, runs(400));
});

test("an agent's hook input of any shape gives an event", () => {
  const payload = {
    hook_event_name: "stop",
    session_id: "s",
    workspace_roots: ["/"],
    loop_count: 0,
    status: "completed",
    prompt: "Go",
  };
  const property = fc.property(fc.oneof(damagedJson(payload), fc.string()), (input) => {
    const { session, prompt, folders } = readEvent(parsePayload(input) ?? {});
    for (const text of [session, prompt, ...folders]) expect(text).toBeTypeOf("string");
  });
  fc.assert(property, runs(400));
});

test("a job's damaged result is never reused", async () => {
  const repo = createRepo().stage({ "a.js": `use("${fakeToken()}");\n` });
  const [dir, result] = [scratchDir(), await review({ cwd: repo.dir, env: repo.env })];
  await writeJobFile(dir, "result.json", { reviews: [result] });
  await damageFile(join(dir, "result.json"), 50, () =>
    expect([null, [result]]).toContainEqual(readResult(dir)),
  );
});

test("a damaged job state or agent's record is refused or is none", async () => {
  const dir = scratchDir();
  const status = { format: 1, key: "repo", state: "done", attempts: 1, verdict: "pass", worker: null };
  writeFileSync(join(dir, "status.json"), JSON.stringify(status));
  await damageFile(join(dir, "status.json"), 100, () => readStatus(dir));
  const [path, record] = [join(dir, "record.json"), newRecord(dir)];
  await writeRecord(path, record);
  await damageFile(path, 100, () => expect(readRecord(path) ?? record).toMatchObject(record));
});
