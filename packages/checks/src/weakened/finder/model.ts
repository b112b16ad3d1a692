import type { TestEffect } from "@vetdiff/syntax";
import type { Code, OffsetRange } from "./code.js";

/** A test or a suite as it is written, from its annotations to its end. */
export interface Declaration extends OffsetRange {
  kind: "test" | "suite";
  name: string;
  /** Whether a runner finds it by its name or annotation, rather than by a call. */
  named: boolean;
  /** The offset of the declaration itself, after any annotations. */
  at: number;
  /** Where its body starts: at the brace, if it has one. */
  body: number;
  /** Those that are part of its spelling, such as the `x` of `xit`. */
  marks: Mark[];
}

export interface Test extends Declaration {
  code: Code;
  parent: Test | null;
  /** Its own, without those of the tests inside it. */
  assertions: OffsetRange[];
}

/** Code that changes whether a test runs. Taking the span out undoes it. */
export interface Mark extends OffsetRange {
  effect: TestEffect;
}

export interface Marker extends Mark {
  /** Null when it applies to the whole file. */
  owner: Test | null;
}

export interface TestFile {
  code: Code;
  /** With the suites, in the order of the text. */
  tests: Test[];
  markers: Marker[];
}

/** What a skip with this condition does. */
export function effectOf(condition: string, negated = false): TestEffect | null {
  const value = condition.trim().replace(/^condition ?= ?/, "");
  const yes =
    /^(?:true|True|1|!false|not False|1 ?===? ?1|true (?:\|\|).*|True or .*|.* (?:or True|\|\| true))$/s;
  if (yes.test(value)) return negated ? null : "skip";
  if (/^(?:false|False|0|nil|None|null|undefined)$/.test(value)) return negated ? "skip" : null;
  return "conditional";
}
