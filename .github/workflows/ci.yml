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
        run: .ci/run
      - if: runner.os != 'Linux'
        run: cargo test --locked --features bundled

  archive:
    strategy:
      fail-fast: false
      matrix:
        # An old Linux, because the program needs a C library as new as the one that it was built with.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os != 'Windows'
        run: make install-check
      - if: runner.os == 'Windows'
        env:
          # So that players need no Visual C++ runtime.
          RUSTFLAGS: -C target-feature=+crt-static
        run: |
          tools/dist
          target/release/gamehost.exe check scripts/bouncing_ball.lua
      - uses: actions/upload-artifact@v4
        with:
          name: gamehost-${{ runner.os }}
          path: dist/gamehost-*
          if-no-files-found: error
