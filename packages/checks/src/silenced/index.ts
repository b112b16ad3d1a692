import type { BuiltinCheck } from "../kit/inspection.js";
import { weakenedCiCheck } from "./ci/check.js";
import { reviewRulesCheck } from "./review-rules.js";
import { loosenedSettingCheck } from "./settings/check.js";
import { suppressionCheck } from "./suppression/check.js";

export const silencedChecks: BuiltinCheck[] = [
  suppressionCheck,
  loosenedSettingCheck,
  weakenedCiCheck,
  reviewRulesCheck,
];
