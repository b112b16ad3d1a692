import type { SourceFile } from "../source-file.js";
import type { Outline } from "./model.js";

export function outlineOf(_source: SourceFile): Outline {
  return { definitions: [], imports: [], references: [], namespace: null };
}
