export { connectRedis, type RedisStores } from "./connect.js";
