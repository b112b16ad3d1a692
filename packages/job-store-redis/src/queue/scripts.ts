const REMEMBER_MS = 3 * 24 * 3_600_000;
const BOUND = { lanes: 10_000, requestsInLane: 1000, deliveries: 100_000 };

// `due` holds every lane that has requests, with the time from which it may be taken: when it was added, when
// its retry falls due, or when its holder's lease ends. So no step, however it is cut short, hides a lane.
const NAMES = `
local due, held, deliveries, requests, state = unpack(KEYS)
local lane = ARGV[1]
`;
const AS_HOLDER = `${NAMES}
if redis.call("HGET", state, "token") ~= ARGV[2] then return false end
`;

/** Takes the request and its delivery. Gives what happened, and the lane's time if the lane is new. */
export const ADD = `${NAMES}
local delivery = ARGV[3]
local seen = delivery ~= "" and redis.call("ZSCORE", deliveries, delivery)
if seen and tonumber(seen) > now - ${REMEMBER_MS} then return {"seen"} end
local size = redis.call("LLEN", requests)
if size >= ${BOUND.requestsInLane} or (size == 0 and redis.call("ZCARD", due) >= ${BOUND.lanes}) then
  return {"full"}
end
redis.call("RPUSH", requests, ARGV[2])
if delivery ~= "" then
  redis.call("ZADD", deliveries, now, delivery)
  redis.call("ZREMRANGEBYSCORE", deliveries, "-inf", now - ${REMEMBER_MS})
  redis.call("ZREMRANGEBYRANK", deliveries, 0, -${BOUND.deliveries + 1})
  redis.call("PEXPIRE", deliveries, ${REMEMBER_MS})
end
return {"added", redis.call("ZADD", due, "NX", now, lane) == 1 and now or nil}`;

/** Takes a token and the lease. Gives the failures, deaths and requests, or nothing if the lane is not due. */
export const CLAIM = `${NAMES}
local from = redis.call("ZSCORE", due, lane)
if not from or tonumber(from) > now then return false end
local texts = redis.call("LRANGE", requests, 0, -1)
local token, failures, size, deaths = unpack(redis.call("HMGET", state, "token", "failures", "size", "deaths"))
failures = tonumber(size) == #texts and tonumber(failures) or 0
deaths = token and deaths + 1 or 0
redis.call("HSET", state, "token", ARGV[2], "failures", failures, "size", #texts, "deaths", deaths)
redis.call("ZADD", due, now + ARGV[3], lane)
redis.call("ZADD", held, now + ARGV[3], lane)
return {failures, deaths, texts}`;

/** Takes the token and the lease. */
export const RENEW = `${AS_HOLDER}
redis.call("ZADD", due, now + ARGV[3], lane)
redis.call("ZADD", held, now + ARGV[3], lane)
return 1`;

/** Takes the token, how many requests to remove, the failures and a delay. Gives the lane's time, if it has one. */
export const RELEASE = `${AS_HOLDER}
redis.call("ZREM", held, lane)
redis.call("LTRIM", requests, ARGV[3], -1)
if redis.call("EXISTS", requests) == 0 then
  redis.call("DEL", state)
  redis.call("ZREM", due, lane)
  return false
end
redis.call("HDEL", state, "token")
redis.call("HSET", state, "failures", ARGV[4])
redis.call("ZADD", due, now + ARGV[5], lane)
return now + ARGV[5]`;

export const SIZE = `${NAMES} return redis.call("LLEN", requests)`;

export const OVERDUE = `return redis.call("ZRANGEBYSCORE", KEYS[1], "-inf", now, "WITHSCORES", "LIMIT", 0, 100)`;

export const COUNTS = `return {redis.call("ZCARD", KEYS[1]), redis.call("ZCOUNT", KEYS[2], now + 1, "+inf")}`;

export const TALLY = `
if tonumber(ARGV[1]) == 0 then return redis.call("GET", KEYS[1]) or "0" end
local total = redis.call("INCRBYFLOAT", KEYS[1], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ${REMEMBER_MS})
return total`;
