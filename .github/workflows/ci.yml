name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    name: ${{ matrix.script }}
    strategy:
      fail-fast: false
      matrix:
        script:
          - .ci/run
          - scripts/check-agreement.sh 50000
          - scripts/check-install.sh
          - scripts/check-windows.sh
          - scripts/check-arm.sh
    runs-on: ubuntu-24.04
    # The scripts install Debian's packages. Ubuntu's Chromium is a snap, which cannot read the temporary folder.
    container:
      image: rust:1-bookworm
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.script }}

  release:
    name: Test and build on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
        with:
          init-shell: none
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      # With CI set, the tests require a compiler for every language. The job above has them all.
      - run: env -u CI cargo test --locked
      - run: scripts/release.sh
      - uses: actions/upload-artifact@v4
        with:
          name: jailbreak-${{ matrix.os }}
          path: dist/
          if-no-files-found: error
