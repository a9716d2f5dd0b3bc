# Builds and tests on each system. For a tag such as v1.2.3 it also attaches the archives to a release.
name: Build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  console:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs the glibc that it was built with, so this is the oldest Ubuntu on offer.
        runner: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - name: Link the C runtime into the program, so that a player needs no installer
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-Ctarget-feature=+crt-static" >>"$GITHUB_ENV"
      - run: cargo build --release --locked
      - name: Name the console for its system
        env:
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          mkdir consoles
          cp "target/release/cartwheel$SUFFIX" "consoles/cartwheel-$(rustc --print host-tuple)$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: console-${{ matrix.runner }}
          path: consoles
      - run: cargo test --workspace --locked

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: console
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: consoles
          merge-multiple: true
      - run: .ci/release consoles
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
