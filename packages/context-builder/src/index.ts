export { createInstructionFinder, type Instruction } from "./instructions.js";
export { buildProjectContext, type ProjectContext, type ProjectContextOptions } from "./project-context.js";
export type { Redact } from "./redact.js";
