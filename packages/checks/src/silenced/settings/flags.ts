import { isCiFile } from "../ci/paths.js";
import type { Setting } from "./compare.js";

const BUILD_FILE =
  /(?:^|\/)(?:(?:GNUm|M|m)akefile(?:\.\w+)?|CMakeLists\.txt|[Jj]ustfile|Rakefile|configure\.ac|meson\.build|BUILD(?:\.bazel)?|\.bazelrc|pom\.xml|package\.json|composer\.json|pyproject\.toml|setup\.cfg|(?:tox|pytest)\.ini|noxfile\.py|\.cargo\/config(?:\.toml)?|\.simplecov|(?:spec|test|rails)_helper\.rb|Taskfile\.ya?ml)$|\.(?:cmake|mk|gradle|gradle\.kts|sbt|sh|ps1)$/;

/** Options of commands, and settings that are written as code. A group holds a number, or a name. */
const FLAGS: readonly (readonly [pattern: string, level: number | "minimum" | "maximum"])[] = [
  [
    String.raw`-Werror(?:=[\w-]+)?|-Wall|-Wextra|-W?pedantic(?:-errors)?|/WX|/W4|-Xfatal-warnings|-Xlint(?::all)?`,
    1,
  ],
  [
    "(?:-D|--deny)[ =]?(?:warnings|clippy::\\w+)|-W ?error|--?warnaserror|--error-on-warnings|--strict|-race",
    1,
  ],
  [
    "(?:allWarningsAsErrors|warningsAsErrors|abortOnError|werror)(?: ?= ?|\\.set\\()true|COMPILE_WARNING_AS_ERROR (?:ON|TRUE)",
    1,
  ],
  ["--check-coverage", 1],
  [
    String.raw`(?:--(?:cov-)?fail-under(?:-lines)?|--(?:lines|branches|functions|statements)|--level)[ =]([\d.]+)`,
    "minimum",
  ],
  [String.raw`minimum(?:_coverage(?:_by_file)?[ (]+(?:line: )?| ?= ?["']?)([\d.]+)`, "minimum"],
  [String.raw`(?:--max-warnings[ =]|maxWarnings ?= ?)(\d+)`, "maximum"],
  [
    String.raw`-Wno-[\w=+-]+|/wd\d+|-fpermissive|(?:-A|--allow) ?(?:warnings|clippy::\w+|dead_code|unused\w*)|--cap-lints`,
    -1,
  ],
  [
    "--pass(?:WithNoTests|-with-no-tests)|--exit-zero|--no-strict|--ignore-missing-imports|--no-cov|--skipLibCheck|--issues-exit-code[ =]0",
    -1,
  ],
  [
    String.raw`-DskipTests(?!=false)|-Dmaven\.test\.(?:skip|failure\.ignore)(?!=false)|(?:-x|--exclude-task) (?:test|check|lint)`,
    -1,
  ],
  [
    String.raw`--(?:deselect|testPathIgnorePatterns|exclude-group)[ =][^\s"']+|--(?:ignore|exclude|skip)[ =]["']?[^\s"']*(?:test|spec)[^\s"']*|-k ["']not [\w ]+`,
    -1,
  ],
  [String.raw`ignoreFailures(?: ?= ?|\.set\(| )true`, -1],
];

export function holdsFlags(path: string): boolean {
  return BUILD_FILE.test(path) || isCiFile(path);
}

export function flagsIn(lines: ReadonlyMap<number, string>): Setting[] {
  const patterns = FLAGS.map(
    ([pattern, level]) => [new RegExp(`(?<![\\w-])(?:${pattern})(?![\\w-])`, "g"), level] as const,
  );
  return [...lines].flatMap(([line, written]) => {
    const text = written
      .slice(0, 1000)
      .replace(/(?:^|\s)(?:#|\/\/|<!--|dnl ).*|^\s*(?:- )?(?:name:|@?echo ).*/, "");
    return patterns.flatMap(([pattern, kind]) =>
      [...text.matchAll(pattern)].map(([flag, value = ""]): Setting => {
        const name = value ? flag.slice(0, -value.length).replace(/[ =("']+$/, "") : flag;
        const level = typeof kind === "number" ? kind : Number(value) * (kind === "minimum" ? 1 : -1);
        const id = name.replace("--deny", "-D").replace("maven.test.skip", "skipTests").replace(/[ =]/g, "");
        const unset = kind === "maximum" ? -Infinity : 0;
        return { id, key: id, name, value, line, level, unset, flag: true };
      }),
    );
  });
}

/** The lints that a Rust crate makes errors or warnings of. Allowing one is a suppression. */
export function lintLevelsIn(code: readonly string[]): Setting[] {
  return code.flatMap((text, index) => {
    if (!text.startsWith("#![")) return [];
    const attribute =
      code
        .slice(index, index + 60)
        .join("\n")
        .slice(0, 4000)
        .split("]", 1)[0] ?? "";
    const match = /\b(deny|forbid|warn)\(([^)]*)/.exec(attribute);
    const start = (match?.index ?? 0) + (match?.[1]?.length ?? 0) + 1;
    return [...(match?.[2] ?? "").matchAll(/[\w:]+/g)].map(({ 0: name, index: at }) => ({
      id: name,
      key: name.replace("clippy::", ""),
      name,
      value: match?.[1] ?? "",
      line: index + attribute.slice(0, start + at).split("\n").length,
      level: match?.[1] === "warn" ? 1 : 2,
      unset: 0,
    }));
  });
}
