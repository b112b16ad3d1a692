# Add this pipeline to the target branch's policy, under "Build validation", and allow the project's
# Build Service account to "Contribute to pull requests".
# Variables: VETDIFF_URL (a clone address of vetdiff), VETDIFF_COMMIT, AI_REVIEW_MODEL, and the secret
# AI_REVIEW_OPENAI_KEY. The pull request is never checked out: vetdiff fetches it as data.
trigger: none

pool:
  vmImage: ubuntu-latest

resources:
  repositories:
    - repository: reviewed
      type: git
      name: YOUR_REPOSITORY

jobs:
  - job: vetdiff
    condition: eq(variables['Build.Reason'], 'PullRequest')
    # The job's token reaches only the repositories that the job names.
    uses:
      repositories: [reviewed]
    steps:
      - checkout: none
      - task: UseNode@1
        inputs:
          version: 22.x
      - bash: |
          set -e
          git clone "$VETDIFF_URL" "$AGENT_TEMPDIRECTORY/vetdiff"
          cd "$AGENT_TEMPDIRECTORY/vetdiff"
          git checkout --detach "$VETDIFF_COMMIT"
          npm run build
        displayName: Build vetdiff
      - bash: node "$AGENT_TEMPDIRECTORY/vetdiff/packages/cli/dist/bin.js" review --pr
        displayName: Review
        env:
          SYSTEM_ACCESSTOKEN: $(System.AccessToken)
          AI_REVIEW_OPENAI_KEY: $(AI_REVIEW_OPENAI_KEY)
