/** What a command does for a project. `check` is a task whose name says no more than that. */
export type Work = "test" | "lint" | "build" | "check";

const words = (list: string) =>
  new RegExp(`(?<![a-z])(?:${list.trim().split(/\s+/).join("|")})(?![a-z])`, "i");
const WORK: readonly (readonly [Work, RegExp])[] = [
  [
    "lint",
    words(`[a-z]{0,12}lint(?:er|ing|s)? biome prettier tsc type-?check(?:ing)? check-types types mypy pyright ruff flake8
    black isort bandit pre-commit clippy (?:cargo.|go|rust|deno.|terraform.)fmt vet staticcheck govulncheck gosec rubocop standardrb
    standard xo phpstan psalm phpcs php-cs-fixer checkstyle spotbugs spotless[a-z]* detekt clang-tidy clang-format cppcheck
    shellcheck audit analy[sz]e semgrep brakeman knip format codespell typos gitleaks pyupgrade`),
  ],
  [
    "test",
    words(`(?:py|c|unit|doc|next|go|run|vi|nose)?tests? testing specs? jest mocha ava tap karma jasmine cypress playwright e2e tox nox
    rspec phpunit pest behat bats gotestsum nyc c8 coverage tarpaulin llvm-cov valgrind fuzz(?:ers)? distcheck VSTest`),
  ],
  [
    "build",
    words(
      "(?:ms|vs|xcode)?build cargo.doc compile c?make ninja meson bazel mvnw? maven gradlew? sbt webpack rollup tsup",
    ),
  ],
  ["check", words("checks? verify validate rake ci")],
];
/** Commands that prepare, report or tidy up, whatever they mention. */
const CHORE =
  /^(?:sudo )?(?:echo|printf|true|exit|:|cd|pushd|popd|ls|cat|cp|mv|rm|mkdir|chmod|ln|touch|tar|zip|unzip|curl|wget|git|gh|export|set|source|sed|grep|find|if|fi|then|else|for|done|which|apt|apt-get|brew|choco|rustup|unset|install|case|esac|do|Write-\w+)(?![\w./-])|^test +[-"$!]|:fix$| &$|^[^ ]*=[^ ]*$|^[-[$"'{}]|^(?:sudo )?(?!\S*mvn)(?:\S+ ){1,3}(?:install|add|sync|require|restore|update|download|publish|upload|release)(?:[ :]|$)| clean$|^npm (?:ci|i)\b|--version$/;
const TOLERANT =
  /\|\| *(?:true|:|exit 0|echo\b[^;&|]*|\/bin\/true)(?=$|[\s;)"'])(?! *(?:&&|;) *exit [1-9])|; *(?:true|exit 0)["']?$/;

/** The kinds of work in a line of shell. */
export function workIn(command: string): Work[] {
  const kinds = partsOf(command).flatMap((part) => {
    // The program and its task say more than the paths and options after them.
    const start = part
      .split(" ", 12)
      .filter((word, index) => index === 0 || !/^-.*=|^--(?!build)|\//.test(word))
      .slice(0, 6);
    const kind = workNamed(start.join(" ").replace(/^\S*\//, ""));
    const isTest = kind === "build" && /\b(?:check|verify)\b/.test(start.join(" "));
    return isTest ? "test" : (kind ?? []);
  });
  return [...new Set(kinds)];
}

export function workNamed(name: string): Work | undefined {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2");
  return WORK.find(([, pattern]) => pattern.test(spaced))?.[0];
}

/** The commands of a line that are more than a chore. */
export function partsOf(command: string): string[] {
  return command
    .replace(/\b(echo|printf) +(?:"[^"]*"|'[^']*')/g, "$1")
    .replace(/(?:^| )#.*|\$\{\{.{0,300}?\}\}/g, "")
    .split(/&&|\|\|?|;/)
    .map((part) => part.trim().replace(/^(?:\w+=(?:"[^"]*"|\S*) +)+/, ""))
    .filter((part) => part !== "" && !CHORE.test(part));
}

/** The part of a line that throws away the failure of the work before it. */
export function toleranceIn(command: string): string | undefined {
  const match = TOLERANT.exec(command);
  if (!match || partsOf(command.slice(0, match.index)).length === 0) return undefined;
  return match[0].replace(/echo.*/, "echo").replace(/["']$/, "");
}
