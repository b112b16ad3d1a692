import type { BuiltinCheck } from "../kit/inspection.js";
import { conflictMarkerCheck } from "./conflict-marker.js";
import { invisibleCharacterCheck } from "./invisible-character.js";
import { secretCheck } from "./secret.js";
import { sensitiveFileCheck } from "./sensitive-file.js";

export const hazardChecks: BuiltinCheck[] = [
  secretCheck,
  conflictMarkerCheck,
  invisibleCharacterCheck,
  sensitiveFileCheck,
];
