const PIPELINE =
  /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/(?:workflows\/[^/]+|actions\/.+\/action)|\.(?:circleci|buildkite|woodpecker|azure-pipelines|azuredevops|gitlab\/ci|gitlab-ci)\/.+|[\w.-]*(?:gitlab-ci|azure-pipelines)[\w.-]*|\.travis|\.?appveyor|\.drone|\.woodpecker|bitbucket-pipelines|\.pre-commit-config|\.?lefthook)\.ya?ml$/;
const SCRIPTED = /(?:^|\/)(?:Jenkinsfile(?!\.(?:disabled|bak|old))[\w.-]*|\.(?:husky|githooks)\/[a-z-]+)$/;
const TASKS =
  /(?:^|\/)(?:(?:GNUm|M|m)akefile|[Jj]ustfile|(?:\.?ci|scripts?)\/[\w-]*(?:test|lint|check|ci|build)[\w-]*\.sh)$/;

/** Whether a CI service or a git hook runs this file. */
export function isCiFile(path: string): boolean {
  return (path.endsWith("ml") && PIPELINE.test(path)) || SCRIPTED.test(path);
}

/** Whether it holds tasks that CI commonly calls. They come and go, so only a hidden failure counts there. */
export function isTaskFile(path: string): boolean {
  return TASKS.test(path);
}
