import type { BuiltinCheck } from "../../kit/inspection.js";

export const syntaxChecks: BuiltinCheck[] = [];
