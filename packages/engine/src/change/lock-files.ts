import { splitLines } from "@vetdiff/utils";

/** Tells whether a line, with its quoted strings emptied, is one that a format can hold. */
type LineTest = (line: string) => boolean;

/** `"left-pad": {`, `"dev": true,` or `],` */
const isJson: LineTest = (line) =>
  !/[^\s{}[\]:,"]/.test(line.replace(/\b(?:true|false|null)\b|-?\d[\d.e+-]*/g, ""));

/** `[[package]]`, `name = "serde"`, `{ file = "a.whl", size = 12 },` or `provider "aws" {` */
const isToml: LineTest = (line) =>
  /^(?:\[+[\w."-]+\]+|provider "" \{)$/.test(line) ||
  isJson(line.replace(/(?:(?<![\w.-])[\w.-]+|"") *=|#.*|\d{4}-[\dT:.+-]+Z?/g, ""));

/** `"plug": {:hex, :plug, "1.0", [optional: false]},` */
const isElixirMap: LineTest = (line) => isJson(line.replace(/^%|:\w+|\b\w+:|\bnil\b/g, ""));

/** `left-pad@^1.0.0:`, `lockfileVersion: '9.0'`, `- name: numpy` or `RUBY VERSION`, with indented entries below. */
const isYamlLike: LineTest = (line) =>
  /^\s/.test(line)
    ? /^\s+(?:- |[\w-]+: )/.test(line) || !/;$|\s=\s|\w\(["']|^\s+[\w.]+\(.*\)$/.test(line)
    : /^(?:[A-Z][A-Z ]*(?::.*)?|GROUP \S+|- .*|\w+: [\w.'"-]+|(?:"", |\S+@\S+, )*\S+:)$/.test(line);

/** `golang.org/x/text v0.3.0 h1:…=` */
const isGoChecksum: LineTest = (line) => /^\S+ +v\S+ +h\d+:\S+$/.test(line);

/** `com.google.guava:guava:33.0=compileClasspath,runtimeClasspath` */
const isGradleEntry: LineTest = (line) => /^(?:empty|[\w.-]+:[\w.-]+:[\w.+-]+)=[\w,-]*$/.test(line);

const FORMATS: [fits: LineTest, names: string][] = [
  [isJson, "package-lock.json .package-lock.json npm-shrinkwrap.json bun.lock deno.lock Pipfile.lock"],
  [isJson, "composer.lock packages.lock.json Package.resolved flake.lock MODULE.bazel.lock"],
  [isToml, "Cargo.lock poetry.lock pdm.lock uv.lock .terraform.lock.hcl"],
  [isYamlLike, "pnpm-lock.yaml yarn.lock pixi.lock conda-lock.yml"],
  [isYamlLike, "Gemfile.lock paket.lock Podfile.lock pubspec.lock"],
  [isGoChecksum, "go.sum go.work.sum"],
  [isGradleEntry, "gradle.lockfile"],
  [isElixirMap, "mix.lock"],
];
const LINE_TESTS = new Map(FORMATS.flatMap(([fits, names]) => names.split(" ").map((name) => [name, fits])));

// Blank lines, comments, lone words and conflict markers are allowed in every format.
const NEUTRAL_LINE = /^(?:\s*(?:(?:#|\/\/).*)?|[\w-]+|[<=>|]{7}(?: .*)?)$/;
const BUN_BINARY_HEADER = "#!/usr/bin/env bun\nbun-lockfile-format-v";

/** Returns the test of the content that a lock file of this name must pass, or null for any other name. */
export function lockFileTest(path: string): ((text: string) => boolean) | null {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (name === "bun.lockb") return (text) => text.startsWith(BUN_BINARY_HEADER);
  const fits = LINE_TESTS.get(name);
  return fits ? (text) => everyLineFits(text, fits) : null;
}

/** Whether a text holds nothing but JSON's values and punctuation. It need not parse, so a fragment will do. */
export function isJsonData(text: string): boolean {
  return everyLineFits(text, isJson);
}

function everyLineFits(text: string, fits: LineTest): boolean {
  return splitLines(text).every((written) => {
    const line = written
      .replace(/\\./g, "")
      .replace(/"[^"]*"/g, '""')
      .trimEnd();
    return NEUTRAL_LINE.test(line) || fits(line);
  });
}
