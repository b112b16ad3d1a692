// An entry of its own, so that only the tests that fuzz load fast-check.
import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect } from "vitest";

/** The same cases each time. With `FUZZ_SECONDS=20`, each property tries new ones for that long. */
export function runs(numRuns: number) {
  const seconds = Number(process.env.FUZZ_SECONDS);
  return seconds ? { numRuns: 1e9, interruptAfterTimeLimit: seconds * 1000 } : { numRuns, seed: 1 };
}

/** The result, or undefined for a refusal with a hint. Any other failure fails the test. */
export async function unlessRefused<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    const { name, code, hint } = Object(error);
    if (name !== "VetdiffError" || code === "INTERNAL") throw error;
    expect(hint).not.toBe("");
    return undefined;
  }
}

/** `Number()` and `String()` throw on the first. */
const AWKWARD = [{ toString: 1 }, null, [], {}, [null], "", "0", -1, 1.5, 1e308, true, "__proto__"];
export const anyJson = fc.oneof(fc.constantFrom<unknown>(...AWKWARD), fc.jsonValue({ maxDepth: 2 }));

/** The text with a few pieces put in, cut out or doubled. */
export function damagedText(samples: fc.Arbitrary<string>, pieces: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(fc.constantFrom("", "\n", "\r", "\0", ...pieces), fc.string({ unit: "binary" }));
  const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 5, 40, -20, 1e6), piece, fc.boolean());
  return fc.tuple(samples, fc.array(edit, { maxLength: 4 })).map(([sample, edits]) =>
    edits.reduce((text, [place, cut, added, atLineStart]) => {
      const near = place % (text.length + 1);
      const at = atLineStart ? text.lastIndexOf("\n", near) + 1 : near;
      return text.slice(0, at) + added + text.slice(Math.max(0, at + cut));
    }, sample),
  );
}

/** The value as JSON, with one part of it, at any depth, replaced or gone. */
export function damagedJson(sample: unknown): fc.Arbitrary<string> {
  return fc
    .tuple(fc.constantFrom(...pathsIn(sample)), fc.option(anyJson, { nil: undefined }))
    .map(([path, value]) => JSON.stringify(replaceAt(sample, path, value)) ?? "");
}

/** Damages one value of a file at a time. What reads it must succeed, or refuse with a hint. */
export async function damageFile(path: string, count: number, read: () => unknown) {
  const whole = readFileSync(path, "utf8");
  const property = fc.asyncProperty(damagedJson(JSON.parse(whole)), async (text) => {
    writeFileSync(path, text);
    await unlessRefused(read);
  });
  await fc.assert(property, { ...runs(count), endOnFailure: true });
  writeFileSync(path, whole);
}

function pathsIn(value: unknown): string[][] {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [[], ...entries.flatMap(([key, item]) => pathsIn(item).map((path) => [key, ...path]))];
}

function replaceAt(whole: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const copy = Array.isArray(whole) ? [...whole] : { ...Object(whole) };
  return Object.assign(copy, { [key]: replaceAt(copy[key], rest, value) });
}
