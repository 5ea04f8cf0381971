name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages of the browsers, which Ubuntu has only as snaps.
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: sh .ci/run

  quick-tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest
      # Making a site runs Node and npm, which differ from system to system.
      - run: python -m pip install -e ".[test-slow]"
      - run: python -m pytest -m slow tests/publishing/test_site.py tests/studio/test_page_units.py
