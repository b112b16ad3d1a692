import type { Check } from "@vetdiff/core";
import { conflictMarkerCheck } from "./hazards/conflict-marker.js";
import { secretCheck } from "./hazards/secret.js";

/** The checks that every review runs. */
export const builtinChecks: readonly Check[] = [secretCheck, conflictMarkerCheck];
