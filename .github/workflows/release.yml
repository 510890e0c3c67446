# Attaches the C library's bundle and the `blitbench` binary to a release. It has been linted, but has not run.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  TAG: ${{ github.event.release.tag_name }}

defaults:
  run:
    shell: bash

jobs:
  bundle:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && rustup component add rust-src
      - run: sudo apt-get update && sudo apt-get install -y binutils-arm-none-eabi binutils-riscv64-unknown-elf
      - run: scripts/bundle blit && zip -qr blit-bundle.zip blit
      - run: gh release upload "$TAG" blit-bundle.zip --clobber

  binary:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable
      - run: cargo install --locked --path crates/suite/cli --root installed
      - run: |
          name=blitbench-$(rustc --print host-tuple).tar.gz
          tar -czf "$name" LICENSE-* -C installed/bin .
          gh release upload "$TAG" "$name" --clobber
