name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run
      - name: Keep the report of failed frames
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: test-report
          path: |
            target/cartwright/
            examples/*/target/cartwright/
          if-no-files-found: ignore
