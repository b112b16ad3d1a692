import { type ErrorCode, toVetdiffError } from "@vetdiff/core";
import { fieldsOf, parseJson } from "@vetdiff/utils";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Context } from "./context.js";
import { enqueue, isPullNumber } from "./job.js";
import { createMetrics } from "./metrics.js";
import { createBodyReader } from "./webhooks/bodies.js";
import { receive, receiveShared } from "./webhooks/receive.js";
import { matchesSecret } from "./webhooks/signatures.js";

// GitHub and GitLab wait ten seconds.
const STORE_MS = 8000;
const CODES: Record<number, ErrorCode> = { 401: "PERMISSION_DENIED", 403: "PERMISSION_DENIED", 503: "BUSY" };

export function createRoutes(context: Context, basePath: string): Hono {
  const { repositories, queue, env, log } = context;
  const metrics = createMetrics(context);
  const readBody = createBodyReader();
  const repositoryOf = (id: string) =>
    repositories.get(id) ??
    refuse(404, "No repository has this id.", "The service logs its addresses when it starts.");
  async function bodyOf(request: Request): Promise<Buffer> {
    // A sender that breaks off is no fault of the store's.
    const body = await readBody(request).catch(() => null);
    if (body === null) refuse(400, "The body did not arrive whole.", "Send it again.");
    if (body === "no room") refuse(503, "Too many bodies are arriving at once.", "Send it again.");
    if (body === "too large")
      refuse(413, "The body is over 2 MB.", "Send only the events of pull requests and comments.");
    return body;
  }
  const routes = new Hono();

  routes.get("/healthz", (c) => c.json({ status: "ok" }));
  routes.get("/metrics", async (c) =>
    c.body(await withTimeout(metrics.text()), 200, { "content-type": metrics.contentType }),
  );

  routes.post("/webhooks/:id?", async (c) => {
    const id = c.req.param("id");
    const repository = id === undefined ? undefined : repositoryOf(id);
    const delivery = { body: await bodyOf(c.req.raw), header: (name: string) => c.req.header(name) };
    const done = metrics.startDelivery(repository?.place.kind ?? "github");
    const { status, ...answer } = await withTimeout(
      repository ? receive(context, repository, delivery) : receiveShared(context, delivery),
    ).catch((error: unknown) => {
      done("failed");
      throw error;
    });
    done(answer.result);
    log(answer.result === "refused" ? "warn" : "info", "delivery", { repo: id, ...answer });
    return Response.json(answer, { status });
  });

  routes.post("/api/repos/:id/review", async (c) => {
    const token = env.AI_REVIEW_SERVICE_TOKEN?.trim();
    if (!token) refuse(403, "This route is off.", "Start the service with AI_REVIEW_SERVICE_TOKEN.");
    if (!matchesSecret(/^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1], token))
      refuse(401, "The token is wrong or missing.", "Send AI_REVIEW_SERVICE_TOKEN as a bearer token.");
    const repository = repositoryOf(c.req.param("id"));
    const { pr } = fieldsOf(parseJson((await bodyOf(c.req.raw)).toString()));
    if (!isPullNumber(pr)) refuse(400, "The body names no pull request.", 'Send JSON like {"pr": 42}.');
    await withTimeout(enqueue(queue, repository, { number: pr, reason: "full" }));
    log("info", "review_requested", { repo: repository.id, pr });
    return c.json({ result: "queued", pr }, 202);
  });

  const app = new Hono().route("/", routes);
  if (basePath) app.route(basePath, routes);
  app.notFound(() =>
    refusal(404, "There is no such route.", "If a proxy leaves a prefix on the path, pass --base-path."),
  );
  // Azure DevOps tries again after a 503, but not after a 500.
  return app.onError((error) => {
    if (error instanceof HTTPException && error.res) return error.res;
    const cause = toVetdiffError(error).toJSON();
    log("error", "request_failed", { error: cause });
    if (cause.code === "BUSY")
      return refusal(503, "The queue has no room.", "Check that a worker is running, then send it again.");
    const hint = "Send it again. The service's log has the cause.";
    return refusal(503, "The service cannot use its store.", hint, "STORE_FAILED");
  });
}

function refusal(status: number, message: string, hint: string, code = CODES[status]): Response {
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ error: { code: code ?? "INVALID_ARGUMENT", message, hint } }, { status, headers });
}

function refuse(status: 400 | 401 | 403 | 404 | 413 | 503, message: string, hint: string): never {
  throw new HTTPException(status, { res: refusal(status, message, hint) });
}

function withTimeout<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The store did not answer in time.")), STORE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
