import { isRecord } from "@vetdiff/core";
import type { Context } from "../context.js";
import { enqueue, isPullNumber } from "../job.js";
import { type Repository, secretOf } from "../repositories.js";
import { readAzureEvent, readGitHubEvent, readGitLabEvent } from "./events.js";
import { fieldsOf, parseJson } from "./fields.js";
import { type Delivery, isFromAzure, isFromGitea, isFromGitHub, isFromGitLab } from "./signatures.js";

export interface Answer {
  status: number;
  result: "queued" | "duplicate" | "ignored" | "refused";
  reason?: string;
  pr?: number;
}

// GitLab and Azure DevOps throttle or disable a hook that fails, and one for a whole group also sends its other repositories.
const HOSTS = {
  github: { isAuthentic: isFromGitHub, read: readGitHubEvent, queued: 202, foreign: 403 },
  gitea: { isAuthentic: isFromGitea, read: readGitHubEvent, queued: 202, foreign: 403 },
  gitlab: { isAuthentic: isFromGitLab, read: readGitLabEvent, queued: 200, foreign: 200 },
  azure: { isAuthentic: isFromAzure, read: readAzureEvent, queued: 200, foreign: 200 },
};

/** Stores the job that a delivery calls for. It asks nothing of the host. */
export async function receive(
  { env, queue }: Context,
  repository: Repository,
  delivery: Delivery,
): Promise<Answer> {
  const host = HOSTS[repository.place.kind];
  const refused = (status: number, reason: string): Answer => ({ status, result: "refused", reason });
  if (!host.isAuthentic(delivery, secretOf(repository, env)))
    return refused(401, "the signature or secret is wrong or missing");
  const text = delivery.body.toString();
  // A form is what GitHub sends unless it is told otherwise.
  const payload = parseJson(/^\w+=/.test(text) ? (new URLSearchParams(text).get("payload") ?? "") : text);
  if (!isRecord(payload)) return refused(400, "the body is not a JSON object");
  const event = host.read(fieldsOf(payload), delivery, repository.place);
  if (typeof event === "string") return { status: 200, result: "ignored", reason: event };
  const { isOurs, number, reason, by } = event;
  if (!isOurs) return refused(host.foreign, "it is about another repository");
  if (!isPullNumber(number)) return refused(400, "it has no pull request's number");
  if (by === "") return { status: 200, result: "ignored", reason: "it does not say who asked" };
  const isNew = await enqueue(
    queue,
    repository,
    { number, reason, by },
    event.delivery.slice(0, 200) || undefined,
  );
  return isNew
    ? { status: host.queued, result: "queued", reason, pr: number }
    : { status: 200, result: "duplicate", pr: number };
}
