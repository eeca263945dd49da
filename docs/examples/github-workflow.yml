name: agentlint
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # Put in the owner of the repository that you take agentlint-kit from, and pin a tag or a commit.
      - uses: OWNER/agentlint-kit@main
        with:
          since: ${{ github.event.pull_request.base.sha }}
          check-generated: true
