import type { Link } from "./link.js";

const IDLE_MS = 90 * 24 * 3_600_000;

// The total size is the hash's field "", so that it expires with the values.
const PUT = `
local values, order = KEYS[1], KEYS[2]
local name, text = ARGV[1], ARGV[2]
local bytes = redis.call("HINCRBY", values, "", #text - redis.call("HSTRLEN", values, name))
redis.call("HSET", values, name, text)
redis.call("ZADD", order, tonumber(ARGV[3]) or now, name)
while bytes > tonumber(ARGV[5]) or redis.call("ZCARD", order) > tonumber(ARGV[4]) do
  local oldest = redis.call("ZRANGE", order, 0, 1)
  local victim = oldest[1] == name and oldest[2] or oldest[1]
  if victim == name then break end
  bytes = redis.call("HINCRBY", values, "", 0 - redis.call("HSTRLEN", values, victim))
  redis.call("HDEL", values, victim)
  redis.call("ZREM", order, victim)
end
redis.call("PEXPIRE", values, ${IDLE_MS})
redis.call("PEXPIRE", order, ${IDLE_MS})`;
const GET = `return redis.call("HGET", KEYS[1], ARGV[1])`;
const USE = `redis.call("ZADD", KEYS[2], "XX", now, ARGV[1]) ${GET}`;
const NAMES = `return redis.call("ZREVRANGE", KEYS[2], 0, -1)`;

/** A map of strings in Redis. Past its bound it evicts the oldest, and it expires after 90 days without a write. */
export function openBoundedMap(link: Link, key: string, bound: { entries: number; bytes: number }) {
  const keys = [`${key}:values`, `${key}:order`];
  return {
    put: (name: string, text: string, time?: number) =>
      link.run<void>(PUT, keys, name, text, time ?? "", bound.entries, bound.bytes),
    get: (name: string) => link.run<string | null>(GET, keys, name),
    /** Like `get`, and makes it the newest. */
    use: (name: string) => link.run<string | null>(USE, keys, name),
    /** The newest first. */
    names: () => link.run<string[]>(NAMES, keys),
  };
}
