# Tests a flow and a browser suite on every pull request, with no key. Copy it to .github/workflows/turnout.yml.
name: Turnout
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
env:
  TURNOUT_VERSION: latest # pin a tag or a commit
  TURNOUT_CACHE_DIR: ${{ github.workspace }}/.turnout-cache
jobs:
  test:
    runs-on: ubuntu-latest # which has Chrome
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: {go-version: stable, cache: false}
      - name: Keep the compiled packages, the model and what it has learnt
        uses: actions/cache@v4
        with:
          path: |
            ~/go/pkg/mod
            ~/.cache/go-build
            .turnout-cache
          key: turnout-${{ runner.os }}-${{ env.TURNOUT_VERSION }}
      - name: Install Turnout
        run: go install "github.com/turnout/turnout/cmd/turnout@$TURNOUT_VERSION"

      - name: Test the flow
        run: |
          mkdir -p reports
          turnout flow test support.yaml --junit reports/flow.xml --markdown reports/flow.md

      - name: Start the site # yours, in place of the demo shop
        run: |
          turnout demo &
          curl -fsS --retry 30 --retry-delay 1 --retry-connrefused -o /dev/null http://127.0.0.1:7421
      - name: Run the browser suite # add --strict once its recordings are committed
        run: turnout qa shop.qa.yaml --retries 1 --out reports --junit reports/qa.xml

      - name: Summarise
        if: ${{ !cancelled() }}
        run: find reports -maxdepth 1 -name '*.md' -exec cat {} + >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: turnout-reports, path: reports}
