export { createAgentModel } from "./agent/model.js";
export type { AgentModelOptions } from "./agent/options.js";

export { createOpenAiModel } from "./openai/model.js";
export type { OpenAiModelOptions } from "./openai/options.js";
