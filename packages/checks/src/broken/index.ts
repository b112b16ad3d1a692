import type { BuiltinCheck } from "../kit/inspection.js";
import { brokenReference } from "./broken-reference.js";
import { missingImport } from "./missing-import.js";
import { syntaxChecks } from "./syntax/index.js";
import { undeclaredPackage } from "./undeclared-package.js";
import { undefinedName } from "./undefined-name.js";

export const brokenChecks: BuiltinCheck[] = [
  ...syntaxChecks,
  brokenReference,
  missingImport,
  undefinedName,
  undeclaredPackage,
];
