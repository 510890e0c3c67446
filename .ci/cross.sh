# The steps for other CPUs and systems. They run under QEMU, so none of them times anything.

cores=(cortex-m4 cortex-m0plus rv32imc)

firmware() {
  with_oldest_rust scripts/firmware target/ci/counts "${cores[@]}"
}

firmware_lints_and_link() {
  local m4=thumbv7em-none-eabihf
  BLIT_C_COMPILER=none RUSTC_BOOTSTRAP=1 oldest_cargo clippy --locked -Zbuild-std=core,alloc --manifest-path runners/firmware/Cargo.toml \
    --target $m4 --features lvgl,board -- -D warnings
  arm-none-eabi-gcc -std=c99 -Os -mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 --specs=nosys.specs --specs=nano.specs \
    -DBLIT_BARE_METAL -Icrates/blit-c/include crates/blit-c/examples/panel.c target/firmware/$m4/release/libblit.a \
    -Wl,--gc-sections -o target/ci/panel.elf
  arm-none-eabi-size target/ci/panel.elf
}

count_gate() {
  for core in "${cores[@]}"; do
    $blitbench compare {results,target/ci}/counts/"$core.json" --fail-on-regression
  done
}

neon() {
  local target=aarch64-unknown-linux-gnu
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  oldest_cargo clippy --locked --target $target -p blit-kernels -- -D warnings
  CARGO_PROFILE_DEV_OPT_LEVEL=1 oldest_cargo build --locked --target $target -p blitbench
  on_arm() { qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/$target/debug/blitbench "$@"; }
  on_arm check '/(rgb565|rgb888|xrgb8888)/neon$' --quick --seed 1
  echo 'NOT RUN: NEON on the other formats and variants, which takes many minutes under emulation.'
  on_arm run '^halve/rgb565/neon$' --rounds 1 --out target/ci/emulated.json > /dev/null
  grep '"emulated": true' target/ci/emulated.json
}

# The library's tests on a big-endian CPU and on a 32-bit one.
other_word_sizes() {
  export RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_OPT_LEVEL=0
  export CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_LINKER=s390x-linux-gnu-gcc
  export CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_RUNNER='qemu-s390x -L /usr/s390x-linux-gnu'
  export CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER=arm-linux-gnueabihf-gcc
  export CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_RUNNER='qemu-arm -L /usr/arm-linux-gnueabihf'
  oldest_cargo test --locked -Zbuild-std -p blit-kernels --test api \
    --target s390x-unknown-linux-gnu --target armv7-unknown-linux-gnueabihf -- --skip a_repeated_fade --skip on_24_and_32_bits
  echo 'NOT RUN here: a_repeated_fade and on_24_and_32_bits, which take minutes under emulation.'
}

other_systems() {
  oldest_cargo check --locked --workspace --target aarch64-apple-darwin --target x86_64-pc-windows-msvc
  echo 'NOT RUN: the build for x86_64-unknown-none, for which the crate `wide` does not compile.'
}

build_web_page() {
  with_oldest_rust scripts/web target/ci/web.html
  oldest_cargo clippy --locked --manifest-path runners/web/Cargo.toml --target wasm32-unknown-unknown --all-features -- -D warnings
}
