import type { BuiltinCheck } from "../kit/inspection.js";

export const brokenChecks: BuiltinCheck[] = [];
