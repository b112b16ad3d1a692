export { type McpOptions, serveMcp } from "./mcp/serve-mcp.js";
export type { ReviewDefaults } from "./reviews/scheduler.js";
export { type RunningServer, type ServerOptions, startServer } from "./server.js";
