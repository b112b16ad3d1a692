import type { BuiltinCheck } from "../kit/inspection.js";
import { conflictMarkerCheck } from "./conflict-marker.js";
import { secretCheck } from "./secret.js";

export const hazardChecks: BuiltinCheck[] = [secretCheck, conflictMarkerCheck];
