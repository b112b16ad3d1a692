// All from the project's root.
export const PROJECT_DIR = ".ai-review";
export const CONFIG_FILE = `${PROJECT_DIR}/config.json`;
export const SCHEMA_FILE = `${PROJECT_DIR}/config.schema.json`;
export const ENV_FILE = `${PROJECT_DIR}/.env`;
export const PROMPT_FILE = `${PROJECT_DIR}/system-prompt.md`;
export const USER_CONTEXT_FILE = `${PROJECT_DIR}/user-context.json`;
export const REVIEWS_DIR = `${PROJECT_DIR}/reviews`;
export const JOBS_DIR = `${PROJECT_DIR}/jobs`;
export const DISMISSALS_FILE = `${PROJECT_DIR}/dismissals.json`;
