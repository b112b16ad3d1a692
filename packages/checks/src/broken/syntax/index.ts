import type { BuiltinCheck } from "../../kit/inspection.js";
import { invalidJsonCheck } from "./invalid-json.js";
import { invalidYamlCheck } from "./invalid-yaml.js";
import { syntaxErrorCheck } from "./syntax-error.js";

export const syntaxChecks: BuiltinCheck[] = [syntaxErrorCheck, invalidJsonCheck, invalidYamlCheck];
