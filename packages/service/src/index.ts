export type { LogEntry, ServiceOptions, WorkerOptions } from "./options.js";
export { type RepositoryConfig, readRepositories } from "./repositories.js";
export { startService } from "./start-service.js";
export { startWorker } from "./start-worker.js";
