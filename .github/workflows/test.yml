name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      # Ubuntu lets Chrome start its sandbox, but not the runner's Chromium.
      UROK_BROWSER: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Keep the linters between runs
        uses: actions/cache@v5
        with:
          path: .tools
          key: tools-${{ hashFiles('scripts/lint.sh', 'go.mod') }}
      - run: bash .ci/run
