// All from the project's root.
export const PROJECT_DIR = ".ai-review";
export const JOBS_DIR = `${PROJECT_DIR}/jobs`;
