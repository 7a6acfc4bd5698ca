name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  PYTEST_ADDOPTS: "-m ''" # Takes in the slow tests.

jobs:
  everything:
    name: Every test and linter, with no unexpected skip
    runs-on: ubuntu-latest
    container: node:22-bookworm # Debian has Chromium as an ordinary package.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install -y python3-venv
      - run: .ci/run

  readme:
    name: The README's test command on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    env:
      PY_PYTHON: "3.13" # Otherwise `py` takes the newest one on the runner.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PY_PYTHON }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0 libportaudio2 espeak-ng ffmpeg
      - if: runner.os != 'Windows'
        run: |
          command=$(grep -m 1 '^python3 .*/pytest$' README.md)
          bash -c "$command"
      - if: runner.os == 'Windows'
        shell: pwsh
        run: Invoke-Expression (Select-String -Path README.md -Pattern '^py .*\\pytest$' -List).Line

  dependencies:
    name: Wheels, and the lowest versions
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0 libportaudio2 espeak-ng ffmpeg
      - run: pip install uv && python scripts/check_wheels.py
      - run: |
          command=$(grep -m 1 '^uv venv .*/pytest$' docs/developers/building.md)
          bash -c "$command"
