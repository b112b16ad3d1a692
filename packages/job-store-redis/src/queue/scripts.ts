const REMEMBER_MS = 3 * 24 * 3_600_000;
const BOUND = { lanes: 10_000, requestsInLane: 1000, deliveries: 100_000 };

/** Appends a request to its lane. Returns "added", "duplicate" or "full". */
export const ADD = `
local lanes, requests, deliveries = unpack(KEYS)
local lane, request, delivery = unpack(ARGV)
local seenAt = delivery ~= "" and redis.call("ZSCORE", deliveries, delivery)
if seenAt and tonumber(seenAt) > now - ${REMEMBER_MS} then return "duplicate" end
local size = redis.call("LLEN", requests)
if size >= ${BOUND.requestsInLane} or (size == 0 and redis.call("ZCARD", lanes) >= ${BOUND.lanes}) then
  return "full"
end
redis.call("RPUSH", requests, request)
redis.call("ZADD", lanes, "NX", now, lane)
if delivery ~= "" then
  redis.call("ZADD", deliveries, now, delivery)
  redis.call("ZREMRANGEBYSCORE", deliveries, "-inf", now - ${REMEMBER_MS})
  redis.call("ZREMRANGEBYRANK", deliveries, 0, -${BOUND.deliveries + 1})
  redis.call("PEXPIRE", deliveries, ${REMEMBER_MS})
end
return "added"`;

/** Removes a lane's oldest requests. A worker that has lost the job's lock removes nothing. */
export const REMOVE = `
local lanes, requests, lock = unpack(KEYS)
local lane, count, token = unpack(ARGV)
if redis.call("GET", lock) ~= token then return end
redis.call("LTRIM", requests, count, -1)
if redis.call("EXISTS", requests) == 0 then redis.call("ZREM", lanes, lane) end`;

export const TALLY = `
if tonumber(ARGV[1]) == 0 then return redis.call("GET", KEYS[1]) or "0" end
local total = redis.call("INCRBYFLOAT", KEYS[1], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ${REMEMBER_MS})
return total`;
