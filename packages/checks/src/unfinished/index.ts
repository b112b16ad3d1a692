import type { BuiltinCheck } from "../kit/inspection.js";
import { debuggerCheck } from "./debugger.js";
import { placeholderCheck } from "./placeholder.js";
import { stubbedBodyCheck } from "./stubbed-body.js";
import { swallowedErrorCheck } from "./swallowed/check.js";

export const unfinishedChecks: BuiltinCheck[] = [
  placeholderCheck,
  stubbedBodyCheck,
  swallowedErrorCheck,
  debuggerCheck,
];
