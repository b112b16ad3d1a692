import { type Command, Option } from "commander";

const GROUP = "With --pr:";

export function addPullRequestOptions(review: Command): void {
  addForgeOptions(
    review
      .optionsGroup(GROUP)
      .option("--repo <owner/name>", "its repository (default: CI's, or the remote's)"),
  )
    .option("--no-incremental", "review everything, whatever was reviewed before")
    .option("--dry-run", "review, and print what would be posted");
}

export function addForgeOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--forge <kind>", "the kind of host").choices(["github", "azure", "gitlab", "gitea"]),
    )
    .option("--forge-url <url>", "the host's address, if it is your own");
}

/** Ignoring `--dry-run` would be worse than an error. */
export function refusePullRequestOptions(review: Command): void {
  const given = review.options.find(
    (option) =>
      option.helpGroupHeading === GROUP && review.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (given) review.error(`error: ${given.long} needs --pr\nPass --pr with the pull request's number.`);
}
