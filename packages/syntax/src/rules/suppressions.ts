/** One way to silence a tool. */
export interface Directive {
  tool: string;
  /** Tools of one family replace each other. */
  family: "lint" | "type" | "coverage";
  /** Its group `rules` lists what is silenced, and its group `wide` matches when more than a statement is. */
  pattern: string;
  /** It cannot name rules, so naming none is not a choice. */
  unnamed?: true;
  /** It is code, which may run over several lines. Otherwise it starts a comment. */
  inCode?: true;
}

export const UNNAMED = { unnamed: true } as const;

const directiveOf =
  (family: Directive["family"]) =>
  (tool: string, pattern: string, options?: typeof UNNAMED): Directive => ({
    tool,
    family,
    pattern,
    ...options,
  });

export const lint = directiveOf("lint");
export const typeCheck = directiveOf("type");
export const coverage = (pattern: string) => directiveOf("coverage")("coverage", pattern, UNNAMED);
export const inCode = (directive: Directive): Directive => ({ ...directive, inCode: true });

// The usual ways to write the group `rules`.
const NAME = String.raw`[\w@][\w@/.:*-]*`;
export const LIST = `(?<rules>${NAME}(?: *, *${NAME})*)`;
export const CODES = String.raw`(?<rules>[A-Z]+\d+(?:[, ]+[A-Z]+\d+)*)`;
export const BRACKETS = String.raw`(?: ?\[(?<rules>[^\]]*)\])?`;
/** No further word follows, as one would in a sentence about the directive. */
export const ALONE = String.raw`(?= *(?:$|[^\w\s.,'"\x60]))`;
export const ARGUMENTS = String.raw`\s*\((?<rules>[^)]{0,2000})\)`;

/** The three forms that ESLint has, under any tool's name. */
export const disable = (name: string) =>
  `${name}-disable(?:-next-line|-line|(?<wide>))(?: +${LIST})?${ALONE}`;

/** Of tools that read any language. */
export const COMMON_SUPPRESSIONS: Directive[] = [
  lint("Stylelint", disable("stylelint")),
  lint("Biome", String.raw`biome-ignore(?<wide>-all|-start)? +(?:lint|(?<rules>lint/[\w/]+))(?=[:(]|$)`),
  coverage(String.raw`(?:LCOV|GCOVR?|GRCOV)_EXCL_(?:BR_)?(?:LINE|START)\b`),
  lint("Sonar", String.raw`NOSONAR\b`, UNNAMED),
  lint("the IDE's inspection", `noinspection +${LIST}${ALONE}`),
  lint("Semgrep", `nosemgrep(?:: *${LIST}|${ALONE})`),
  lint("ShellCheck", `shellcheck +(?:[a-z-]+=[^ ]+ +)?disable=${LIST}`),
  lint("Hadolint", `hadolint (?<wide>global )?ignore=${LIST}`),
  lint("the security scan", `(?:checkov:skip=|(?:tfsec|trivy):ignore:|tflint-ignore: *)${LIST}`),
];
