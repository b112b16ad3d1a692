import {
  answer,
  type ChatRequest,
  completion,
  createRepo,
  type Files,
  type GitHubOptions,
  modelIssue,
  type Reply,
  scratchDir,
  startGitHub,
  startModel,
} from "../src/index.js";

/** Numbered lines of code, with some of them replaced. */
export function source(name: string, count: number, edits: Record<number, string> = {}): string {
  return Array.from({ length: count }, (_, at) => `${edits[at + 1] ?? `use(${name}${at + 1});`}\n`).join("");
}

/** What a request shows of the diff. */
export function diffIn({ prompt }: ChatRequest): string {
  return prompt.slice(prompt.lastIndexOf("<code-diff>"), prompt.lastIndexOf("</code-diff>"));
}

/** A local GitHub, an author's clone on the branch `work` with a pull request, and a scripted model. */
export async function createGitHubPull(base: Files, options: GitHubOptions = {}) {
  const github = await startGitHub(options);
  const repo = createRepo(base);
  repo.git("checkout", "-q", "-b", "work");
  const pull = github.open({ branch: "work" });
  const script = {
    /** What the lenses report, and what the model says of fixes. */
    issues: [] as object[],
    verdicts: [] as object[],
    reply: undefined as ((request: ChatRequest) => Reply | undefined) | undefined,
  };
  const model = await startModel(
    (request) =>
      script.reply?.(request) ??
      (request.prompt.includes("judge_issues")
        ? completion({ content: JSON.stringify({ verdicts: script.verdicts }) })
        : answer(script.issues.map(modelIssue))),
  );
  const env = { ...repo.env, ...model.env, GITHUB_TOKEN: github.token };
  // The host is always named, so that nothing can fall back to a public one.
  const where = { forge: "github", forgeUrl: github.url, repo: github.repo, pr: pull.number } as const;
  const defaults = { ...where, env, cwd: scratchDir(), lenses: ["security"], settings: { cache: false } };

  /** Commits the files, if there are any, and force-pushes every branch. */
  function push(files?: Files): void {
    if (files) repo.commit(files);
    repo.git("push", "-q", "--force", "--all", github.bare.dir);
  }

  const summary = () => pull.comments.findLast(({ body }) => body.includes("## vetdiff"))?.body ?? "";
  const checkpoint = () => JSON.parse(/^<!-- VETDIFF_CHECKPOINT: (.*) -->/.exec(summary())?.[1] ?? "null");
  const status = () => github.statusOf(pull);
  return { github, repo, pull, model, script, env, defaults, push, summary, checkpoint, status };
}
