name: CI

on: [push, pull_request]

permissions:
  contents: read

env:
  # The git repository that cartwright is installed from.
  CARTWRIGHT_GIT: {{git}}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - name: Install cc65
        run: sudo apt-get update && sudo apt-get install -y cc65
      - name: Install cartwright
        run: cargo install --locked --git "${CARTWRIGHT_GIT:?set it in .github/workflows/ci.yml}" cartwright
      - run: cartwright build
      - run: cartwright test
      - run: cargo test
      - name: Keep the report of failed frames
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: test-report
          path: target/cartwright/
          if-no-files-found: ignore
