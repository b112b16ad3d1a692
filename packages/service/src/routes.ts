import { toVetdiffError } from "@vetdiff/core";
import { parseJson } from "@vetdiff/utils";
import { Hono } from "hono";
import type { Context } from "./context.js";
import { enqueue, isPullNumber } from "./job.js";
import { createMetrics } from "./metrics.js";
import { createBodyReader } from "./webhooks/bodies.js";
import { fieldsOf } from "./webhooks/fields.js";
import { receive, receiveShared } from "./webhooks/receive.js";
import { isSame } from "./webhooks/signatures.js";

// GitHub and GitLab wait ten seconds.
const STORE_MS = 8000;

export function createRoutes(context: Context, basePath: string): Hono {
  const { repositories, queue, env, log } = context;
  const metrics = createMetrics(context);
  const unknownId = () =>
    refusal(
      404,
      "INVALID_ARGUMENT",
      "No repository has this id.",
      "The service logs its addresses when it starts.",
    );
  const readBody = createBodyReader();
  async function bodyOf(request: Request): Promise<Buffer | Response> {
    // A sender that breaks off is no fault of the store's.
    const body = await readBody(request).catch(() => null);
    if (body === null)
      return refusal(400, "INVALID_ARGUMENT", "The body did not arrive whole.", "Send it again.");
    if (body === "no room")
      return refusal(503, "BUSY", "Too many bodies are arriving at once.", "Send it again.");
    if (body !== "too large") return body;
    return refusal(
      413,
      "INVALID_ARGUMENT",
      "The body is over 2 MB.",
      "Send only the events of pull requests and comments.",
    );
  }
  const routes = new Hono();

  routes.get("/healthz", (c) => c.json({ status: "ok" }));
  routes.get("/metrics", async (c) =>
    c.body(await inTime(metrics.text()), 200, { "content-type": metrics.contentType }),
  );

  routes.post("/webhooks/:id?", async (c) => {
    const id = c.req.param("id");
    const repository = id === undefined ? undefined : repositories.get(id);
    if (id !== undefined && !repository) return unknownId();
    const body = await bodyOf(c.req.raw);
    if (body instanceof Response) return body;
    const delivery = { body, header: (name: string) => c.req.header(name) };
    const done = metrics.startDelivery(repository?.place.kind ?? "github");
    const { status, ...answer } = await inTime(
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
    if (!token)
      return refusal(
        403,
        "PERMISSION_DENIED",
        "This route is off.",
        "Start the service with AI_REVIEW_SERVICE_TOKEN.",
      );
    if (!isSame(/^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1], token))
      return refusal(
        401,
        "PERMISSION_DENIED",
        "The token is wrong or missing.",
        "Send AI_REVIEW_SERVICE_TOKEN as a bearer token.",
      );
    const repository = repositories.get(c.req.param("id"));
    if (!repository) return unknownId();
    const body = await bodyOf(c.req.raw);
    if (body instanceof Response) return body;
    const pr = fieldsOf(parseJson(body.toString()))("pr");
    if (!isPullNumber(pr))
      return refusal(
        400,
        "INVALID_ARGUMENT",
        "The body names no pull request.",
        'Send JSON like {"pr": 42}.',
      );
    await inTime(enqueue(queue, repository, { number: pr, reason: "full" }));
    log("info", "review_requested", { repo: repository.id, pr });
    return c.json({ result: "queued", pr }, 202);
  });

  const app = new Hono().route("/", routes);
  if (basePath) app.route(basePath, routes);
  app.notFound(() =>
    refusal(
      404,
      "INVALID_ARGUMENT",
      "There is no such route.",
      "If a proxy leaves a prefix on the path, pass --base-path.",
    ),
  );
  // Azure DevOps tries again after a 503, but not after a 500.
  return app.onError((error) => {
    const cause = toVetdiffError(error).toJSON();
    log("error", "request_failed", { error: cause });
    if (cause.code === "BUSY")
      return refusal(
        503,
        "BUSY",
        "The queue has no room.",
        "Check that a worker is running, then send it again.",
      );
    return refusal(
      503,
      "STORE_FAILED",
      "The service cannot use its store.",
      "Send it again. The service's log has the cause.",
    );
  });
}

function refusal(status: number, code: string, message: string, hint: string): Response {
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ error: { code, message, hint } }, { status, headers });
}

function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The store did not answer in time.")), STORE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
