# .github/workflows/vetdiff.yml
# Variables: VETDIFF_URL (a clone address of vetdiff), VETDIFF_COMMIT and AI_REVIEW_MODEL.
# Secret: AI_REVIEW_OPENAI_KEY. The pull request is never checked out: vetdiff fetches it as data.
name: vetdiff

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]

permissions:
  contents: write # GitHub asks this of a token that resolves threads. With read they stay open, marked "Fixed".
  pull-requests: write
  statuses: write

concurrency:
  group: vetdiff-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    # A run for a fork gets no secrets and cannot post. `vetdiff service` reviews those.
    if: ${{ !github.event.pull_request.draft && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build vetdiff
        env:
          VETDIFF_URL: ${{ vars.VETDIFF_URL }}
          VETDIFF_COMMIT: ${{ vars.VETDIFF_COMMIT }}
        run: |
          git clone "$VETDIFF_URL" "$RUNNER_TEMP/vetdiff"
          cd "$RUNNER_TEMP/vetdiff"
          git checkout --detach "$VETDIFF_COMMIT"
          npm run build
      - name: Review
        env:
          GITHUB_TOKEN: ${{ github.token }}
          AI_REVIEW_MODEL: ${{ vars.AI_REVIEW_MODEL }}
          AI_REVIEW_OPENAI_KEY: ${{ secrets.AI_REVIEW_OPENAI_KEY }}
        run: node "$RUNNER_TEMP/vetdiff/packages/cli/dist/bin.js" review --pr
