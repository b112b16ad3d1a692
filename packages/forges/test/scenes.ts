import { answer, type Files, modelIssue, startModel } from "@vetdiff/testkit";
import { BUG, BUGGY, GUARD, type Hosted, lines, START } from "@vetdiff/testkit/forges";
import { expect, test } from "vitest";
import { reviewPullRequest } from "../src/index.js";
import { openForge } from "../src/open-forge.js";

/** Reviews from outside any clone, with a model that reports each of `issues` whose quote is a changed line. */
export async function reviewerOf(
  host: Hosted,
  issues: { file: string; quote: string; [field: string]: unknown }[],
) {
  const model = await startModel(({ prompt }) => {
    const isChanged = (quote: string) =>
      prompt.split("\n").some((row) => row.endsWith(quote) && /[-+]/.test(row.slice(0, -quote.length)));
    return answer(issues.filter(({ quote }) => quote.split("\n").some(isChanged)).map(modelIssue));
  });
  return async (tokens = host.env) => {
    const sent = model.requests.length;
    const { HOME: cwd } = host.work.env;
    const env = { ...host.work.env, ...model.env, ...tokens };
    const where = { forge: host.kind, forgeUrl: host.url, repo: host.repo, pr: 7 };
    const review = await reviewPullRequest({ cwd, env, lenses: ["correctness"], ...where });
    expect(host.faults).toEqual([]);
    const prompt = model.requests
      .slice(sent)
      .map((each) => each.prompt)
      .join("\n");
    return { ...review, prompt, files: review.coverage.map(({ file }) => file) };
  };
}

export async function adapterOf(host: Hosted, env = host.env) {
  const forge = await openForge({ kind: host.kind, url: host.url, repo: host.repo, env });
  return { forge, pull: await forge.pull(7) };
}

/** What must hold on both hosts. */
export function testScenes(start: (files: Files) => Promise<Hosted>, fence: string): void {
  const overcharge = {
    file: "price.js",
    title: "Charges a hundred times the price",
    quote: `${BUG}\ncharge(total);`,
    replacement: "const total = price;\ncharge(total, 'EUR');",
  };
  const unguarded = {
    file: "admin.js",
    title: "Anybody may wipe",
    side: "old",
    quote: GUARD,
    rationale: "No check of rights is left.",
  };
  const opening = { ...BUGGY, "admin.js": lines("const user = current();", "wipe(user);") };

  test("a pull request's life: opened, pushed to twice, rebased and fixed", async () => {
    const host = await start(START);
    const issues = [overcharge, unguarded];
    const review = await reviewerOf(host, issues);
    const places = () =>
      host
        .seen()
        .threads.map(({ at, resolved }) => [at, resolved])
        .sort();
    const first = host.push(opening);
    // The summary is then on a later page.
    for (let count = 0; count < 105; count++) host.say("developer", "Nice.");
    expect(await review()).toMatchObject({ verdict: "fail", notices: [] });
    const open = [
      ["admin.js old 2-2", false],
      ["price.js new 2-3", false],
    ];
    expect(places()).toEqual(open);
    expect(host.seen()).toMatchObject({
      status: "failed",
      requested: true,
      summaries: [expect.stringContaining(first.head)],
    });
    expect(
      host
        .seen()
        .threads.map(({ body }) => body)
        .join(),
    ).toContain(`\`\`\`${fence}\n${overcharge.replacement}\n\`\`\``);

    host.push({ "one.js": "export const one = 1;\n" });
    const third = host.push({ "two.js": "export const two = 2;\n" });
    host.say("author", host.seen().summaries[0]?.replace(first.head, third.head) ?? "");
    expect(await review()).toMatchObject({
      verdict: "fail",
      files: ["one.js", "two.js"],
      pull_request: { since: first.head },
    });
    expect(places()).toEqual(open);
    expect(host.seen()).toMatchObject({ status: "failed", requested: true });

    host.work.git("switch", "-q", "main");
    host.work.commit({ "theirs.js": "export const theirs = 3;\n" });
    host.work.git("rebase", "-q", "main", "topic");
    host.push({ "one.js": "export const one = 1.0;\n" });
    expect(await review()).toMatchObject({
      verdict: "fail",
      files: ["one.js"],
      pull_request: { since: third.head },
    });

    const fixed = host.push({
      "admin.js": START["admin.js"],
      "price.js": lines("const price = read();", overcharge.replacement, "show(price);"),
    });
    issues.length = 0;
    expect(await review()).toMatchObject({ verdict: "pass", notices: [] });
    expect(places()).toEqual(open.map(([at]) => [at, true]));
    expect(host.seen().threads.map(({ body }) => body.includes("**Fixed**"))).toEqual([true, true]);
    expect(host.seen()).toMatchObject({
      status: "success",
      requested: false,
      summaries: [expect.stringContaining(fixed.head)],
    });
  });

  test("its author reviews it, a rate limit is waited out, and a refused comment sinks nothing", async () => {
    const host = await start(START);
    host.author = "bot";
    host.push(opening);
    const limited = new Set<string>();
    host.intercept = ({ method, path, body }) => {
      if (JSON.stringify(body).match(/"(filePath|new_path)":"\/?admin/))
        return [400, { message: "No such line" }];
      if (limited.has(method + path)) return undefined;
      limited.add(method + path);
      return [429, { message: "Slow down" }, { "retry-after": "0" }];
    };
    const review = await reviewerOf(host, [{ ...overcharge, quote: BUG }, unguarded]);
    const { verdict, notices, issues } = await review();
    expect([verdict, notices]).toEqual(["fail", []]);
    expect(host.seen()).toMatchObject({
      threads: [{ at: "price.js new 2-2" }],
      summaries: [expect.stringMatching(/-->[\s\S]*No check of rights is left/)],
      status: "failed",
      requested: host.kind === "azure",
    });

    const dismissals = issues.map(({ fingerprint }) => `/vetdiff dismiss ${fingerprint.slice(0, 8)}`);
    host.say("maintainer", dismissals[0] ?? "");
    host.say("developer", dismissals[1] ?? "");
    expect((await review()).issues.map(({ title }) => title)).toEqual([issues[1]?.title]);
    expect(host.seen().threads).toHaveLength(1);
  });

  test("a bad token, a missing one, a long rate limit and a wrong number each say so", async () => {
    const host = await start(START);
    host.push(BUGGY);
    const review = await reviewerOf(host, []);
    const [variable = ""] = Object.keys(host.env);
    await expect(review({ [variable]: "expired" })).rejects.toMatchObject({
      code: "FORGE_TOKEN_INVALID",
      hint: expect.stringContaining(variable),
    });
    await expect(review({})).rejects.toMatchObject({
      code: "FORGE_TOKEN_MISSING",
      message: expect.stringContaining(variable),
    });
    const { forge } = await adapterOf(host);
    await expect(forge.pull(8)).rejects.toMatchObject({ code: "PULL_REQUEST_NOT_FOUND" });
    host.intercept = () => [429, {}, { "retry-after": "3600" }];
    await expect(review()).rejects.toMatchObject({ code: "RATE_LIMITED" });
    expect(host.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });

  test("comments go on added, removed and unchanged lines of a renamed file, and on a deleted one", async () => {
    const rows = Array.from({ length: 9 }, (_, index) => `step(${index + 1});`);
    const host = await start({ "old name.js": lines(...rows), "gone.js": lines("gone(1);", "gone(2);") });
    host.push({
      "old name.js": null,
      "gone.js": null,
      "new name.js": lines("step(0);", ...rows.toSpliced(4, 1)),
    });
    const { forge, pull } = await adapterOf(host);
    // Comments belong to the head that was reviewed, even after another push.
    host.push({ "new name.js": lines("later();", "later();", ...rows) });
    const line = (old: number | null, current: number | null) => ({ old, new: current, length: 8 });
    const file = { path: "new name.js", oldPath: "old name.js", body: "Look." };
    const stray = {
      ...file,
      path: "stray.js",
      side: "new",
      first: line(null, 1),
      last: line(null, 1),
    } as const;
    host.intercept = ({ body }) => (JSON.stringify(body).includes("stray.js") ? [500, {}] : undefined);
    const unplaced = await forge.postInline(pull, [
      stray,
      { ...file, side: "new", first: line(null, 1), last: line(2, 3) },
      { ...file, side: "new", first: line(3, 4), last: line(3, 4) },
      { ...file, side: "old", first: line(4, 5), last: line(5, null) },
      {
        ...file,
        path: "gone.js",
        oldPath: "gone.js",
        side: "old",
        first: line(1, null),
        last: line(2, null),
      },
    ]);
    expect([unplaced, host.faults]).toEqual([[stray], []]);
    expect(host.seen().threads.map(({ at }) => at)).toEqual([
      "new name.js new 1-3",
      "new name.js new 4-4",
      "new name.js old 4-5",
      "gone.js old 1-2",
    ]);

    for (const resolved of [true, false]) {
      const [thread] = (await forge.discussion(pull)).threads;
      if (thread) await forge.updateThread(pull, thread, { body: `Now ${resolved}.`, resolved });
      expect(host.seen().threads[0]).toMatchObject({ body: `Now ${resolved}.`, resolved });
    }
    const users = ["maintainer", "developer", "outsider", "nobody", ""];
    expect(await Promise.all(users.map((user) => forge.isMaintainer(user)))).toEqual([
      true,
      false,
      false,
      false,
      false,
    ]);
    host.intercept = () => [403, {}];
    expect(await forge.isMaintainer("maintainer")).toBe(false);
  });
}
