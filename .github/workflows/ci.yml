name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  # CMake 4 refuses SDL2's old minimum version without this.
  CMAKE_POLICY_VERSION_MINIMUM: "3.5"
  # The workspace's rust-version. A newer clippy would fail on lints that this code has never seen.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/gamehost
            ~/.cargo/registry
            target
          key: test-${{ matrix.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('**/Cargo.lock', 'tools/fetch') }}
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: CHROMIUM=$(command -v google-chrome) .ci/run
      # As the README tells users to.
      - if: runner.os == 'macOS'
        run: |
          brew install sdl2
          make test
      - if: runner.os == 'Windows'
        run: cargo test --locked --features bundled
