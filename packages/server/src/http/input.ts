import type { IncomingMessage } from "node:http";
import { invalidArgument } from "@vetdiff/core";
import { parseJson } from "@vetdiff/utils";
import type { Context } from "hono";
import { en } from "zod/locales";
import type * as z from "zod/mini";
import { PARAMETERS, type ParameterName, type ParameterValue } from "../schemas/requests.js";
import { Refusal } from "./errors.js";

const HINT = "GET /api/openapi.json describes every request.";
const SEND_LESS = "Send less. A large change can be named by its commits, in place of its diff.";

/** An empty body counts as `{}`. `hold` reserves memory for the body before any of it is read. */
export async function readBody<T>(
  incoming: IncomingMessage,
  schema: z.ZodMiniType<T>,
  maxBytes: number,
  hold: (bytes: number) => void,
): Promise<T> {
  const tooLarge = () =>
    new Refusal(413, "INVALID_ARGUMENT", `The body is over ${maxBytes} bytes.`, SEND_LESS);
  const { "content-length": length = 0, "transfer-encoding": chunked } = incoming.headers;
  if (Number(length) > maxBytes) throw tooLarge();
  hold(chunked ? maxBytes : Number(length));
  const chunks: Buffer[] = [];
  let size = 0;
  // The connection must outlive the loop, to carry the refusal.
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const body = size === 0 ? {} : parseJson(Buffer.concat(chunks).toString());
  if (body === undefined) throw invalidArgument("The body is not JSON.", HINT);
  return parse(schema, body, "The body");
}

export function readParameter<N extends ParameterName>(
  { req }: Context,
  name: N,
): ParameterValue<N> | undefined {
  const { in: place, schema } = PARAMETERS[name];
  const value = place === "path" ? req.param(name) : place === "query" ? req.query(name) : req.header(name);
  return value ? (parse<unknown>(schema, value, `\`${name}\``) as ParameterValue<N>) : undefined;
}

function parse<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value, { error: en().localeError });
  if (result.success) return result.data;
  const [fault] = result.error.issues;
  const where = fault?.path.length ? ` at \`${fault.path.join(".")}\`` : "";
  throw invalidArgument(`${what} is not valid${where}. ${fault?.message.slice(0, 300)}.`, HINT);
}
