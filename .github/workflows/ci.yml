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

  # It also builds the runtimes that the other archives take.
  linux-archive:
    runs-on: ubuntu-latest
    # An old Linux, because the program needs a C library as new as the one that it was built with.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          git config --global --add safe.directory "$PWD"
          make install-check
          tar -xf dist/gamehost-*.tar.gz --strip-components 1 --wildcards '*/runtimes'
      - uses: actions/upload-artifact@v4
        with: { name: runtimes, path: runtimes, if-no-files-found: error }
      - uses: actions/upload-artifact@v4
        with: { name: gamehost-Linux, path: dist/gamehost-*, if-no-files-found: error }

  archive:
    needs: linux-archive
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      GAMEHOST_RUNTIMES: dist/runtimes
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with: { name: runtimes, path: dist/runtimes }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'macOS'
        run: |
          brew install sdl2
          make install-check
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
