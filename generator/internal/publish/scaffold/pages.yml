# Publishes the course on every push. A pull request is only checked.
# Before the first run, in this repository's settings under Pages, set Source to GitHub Actions.
# Whoever can read this repository reads its drafts and solutions too. "urok publish" can keep the two apart.
name: Pages

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# An older push must not be published after a newer one.
concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - name: Fetch urok
        uses: actions/checkout@v7
        with:
          repository: OWNER/NAME
          # To pin a tag or a commit of urok, add "ref:".
          path: .urok
      - uses: actions/setup-go@v6
        with:
          go-version-file: .urok/go.mod
          cache-dependency-path: .urok/go.sum
      - name: Install urok
        run: make -C .urok install

      - name: Keep typeset formulas and printed books between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/urok
          key: formulas-${{ github.sha }}
          restore-keys: formulas-

      - name: Report translation drift
        continue-on-error: true
        run: |
          printf '### Translations\n\n~~~~~~\n' >> "$GITHUB_STEP_SUMMARY"
          { urok status || true; urok check; } 2>&1 | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Ask Pages for the site's address
        id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v6

      - name: Build the site
        run: urok build --strict --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}

      - name: Print the books
        if: github.event_name != 'pull_request'
        run: urok pdf --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          # Ubuntu lets Chrome start its sandbox, but not the runner's Chromium.
          UROK_BROWSER: google-chrome

      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    if: github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
