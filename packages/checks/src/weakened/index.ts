import type { BuiltinCheck } from "../kit/inspection.js";
import { deletedTest } from "./deleted-test.js";
import { focusedTest } from "./focused-test.js";
import { removedAssertion } from "./removed-assertion.js";
import { skippedTest } from "./skipped-test.js";
import { vacuousAssertion } from "./vacuous-assertion.js";

export const weakenedChecks: BuiltinCheck[] = [
  focusedTest,
  skippedTest,
  deletedTest,
  removedAssertion,
  vacuousAssertion,
];
