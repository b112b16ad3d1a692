import type { FileDiff, NumberedLine, Side, Tree } from "@vetdiff/core";
import type { Syntax } from "@vetdiff/syntax";
import type { Redact } from "../redact.js";

export interface CodePorts {
  trees: { old: Tree; new: Tree };
  syntax: Syntax;
  redact: Redact;
  /** Whether a file's text must be kept from the model: lock files, generated files, the user's exclusions. */
  isExcluded(path: string): boolean;
  signal: AbortSignal;
}

/** The lines of a file's diff that one request shows. */
export interface ShownDiff {
  file: FileDiff;
  hunks: readonly (readonly NumberedLine[])[];
}

/** Code that a review of a file relied on. It is stored as JSON, holds no code, and does not depend on line numbers or CRs. */
export interface Reliance {
  path: string;
  /** What `holds` needs in order to find that code again and compare it. */
  [key: string]: string | number | null;
}

export interface GatheredContext {
  /** Redacted, and no longer in bytes than the budget. Empty when there is nothing worth adding. */
  text: string;
  /** For each path of the diffs. It includes code that the diff itself shows, and that so cost nothing. */
  reliances: Map<string, Reliance[]>;
}

/** Reads the code around a change, from its frozen trees. All text that it gives is redacted. */
export interface CodeContext {
  /** The files in groups that belong in one request, such as a module with its users and its tests. */
  relate(files: readonly FileDiff[]): Promise<FileDiff[][]>;
  /** The most useful code that the diffs do not show. */
  gather(diffs: readonly ShownDiff[], budgetBytes: number): Promise<GatheredContext>;
  /** Whether the code is still as it was, wherever in its file it now stands. */
  holds(reliance: Reliance): Promise<boolean>;

  // The model's tools. Each gives numbered lines within `maxBytes`, says what it left out, and answers bad
  // input with a sentence that helps, never with an error.
  readFile(
    input: { path: string; side: Side; from?: number; to?: number },
    maxBytes: number,
  ): Promise<string>;
  search(input: { text: string; folder?: string }, maxBytes: number): Promise<string>;
  findDefinition(input: { name: string }, maxBytes: number): Promise<string>;
}
