# Records a result file on each kind of runner. It has been linted, but has not run.
name: Record results

on: workflow_dispatch

permissions:
  contents: read

jobs:
  record:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libpixman-1-0 libsdl2-2.0-0 libyuv0
      - if: runner.os == 'macOS'
        run: brew install pixman sdl3
      - run: cargo run --locked --release -- check --quick
      - run: cargo run --locked --release -- run --peers --out ${{ matrix.runner }}.json
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: ${{ matrix.runner }}.json
