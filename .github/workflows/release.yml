name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # It also builds Windows' packages, the runtimes that the Macs take, and the manual.
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that `cargo binstall` will look for this release
        run: |
          cargo metadata --no-deps --format-version 1 |
            jq -r '.packages[] | select(.name == "gamehost") | "\(.repository) v\(.version)"' |
            diff - <(echo "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY $GITHUB_REF_NAME") ||
            { echo "::error::Set the repository and the version in Cargo.toml to this release's" && exit 1; }
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          make install-check manual
          tar -xf dist/gamehost-*-linux-gnu.tar.gz --strip-components 1 --wildcards '*/runtimes'
      - uses: actions/upload-artifact@v4
        with: { name: runtimes, path: runtimes, if-no-files-found: error }
      - uses: actions/upload-artifact@v4
        with: { name: packages-linux-windows, path: dist/gamehost-*, if-no-files-found: error }
      - uses: actions/upload-pages-artifact@v3
        with: { path: dist/manual }

  macos:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: runtimes, path: dist/runtimes }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: GAMEHOST_RUNTIMES=dist/runtimes make install-check PARTS="wheel archive"
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: dist/gamehost-*
          if-no-files-found: error

  # Linux has run these only under Wine.
  windows:
    needs: linux
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with: { name: packages-linux-windows, path: dist }
      - run: |
          python -m pip install --no-index --find-links dist gamehost
          gamehost new demo
          gamehost test demo
          gamehost pack demo --target web -o demo.zip
          gamehost pack demo --target windows -o packed.exe
          ./packed.exe --headless --ticks 60

  release:
    needs: [linux, macos, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: packages-*, merge-multiple: true }
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gamehost-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md, in each archive, says what is new." gamehost-* SHA256SUMS

  # The playground is inside it.
  manual:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
