// A CI runner reads a job's output for commands, which can end the job or set its variables. Azure's and
// GitHub's older ones count anywhere in a line, and GitHub's newer ones at its start.
const ANYWHERE = /#(?=#(?:vso)?\[)/g;
const LEADING =
  /^( *):(?=:(?:add-mask|add-matcher|add-path|debug|echo|endgroup|error|group|notice|remove-matcher|save-state|set-env|set-output|stop-commands|warning)[ :])/gim;

/** Disarms CI commands by spelling out their first character, as `<U+0023>`. */
export function withoutCiCommands(report: string): string {
  return report.replace(ANYWHERE, "<U+0023>").replace(LEADING, "$1<U+003A>");
}
