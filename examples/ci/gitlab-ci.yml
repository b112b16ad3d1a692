# CI/CD variables: VETDIFF_URL (a clone address of vetdiff), VETDIFF_COMMIT, AI_REVIEW_MODEL, and masked,
# AI_REVIEW_OPENAI_KEY and GITLAB_TOKEN (a project access token with the api scope; CI_JOB_TOKEN cannot comment).
# The merge request is never checked out: vetdiff fetches it as data.
vetdiff-review:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: vetdiff-$CI_MERGE_REQUEST_IID
  interruptible: true
  inherit:
    default: false
  variables:
    GIT_STRATEGY: none
  script:
    - git clone "$VETDIFF_URL" /tmp/vetdiff
    - git -C /tmp/vetdiff checkout --detach "$VETDIFF_COMMIT"
    - (unset GITLAB_TOKEN AI_REVIEW_OPENAI_KEY && cd /tmp/vetdiff && npm run build)
    - cd "$(mktemp -d)"
    - node /tmp/vetdiff/packages/cli/dist/bin.js review --pr
