# The steps for other CPUs and systems. They run under QEMU, so none of them times anything.

cores=(cortex-m4 cortex-m0plus rv32i cortex-m55)

record_traces() { make -s -j "$(nproc)" -C lvgl traces OUT="$PWD/target/ci/traces" > /dev/null; }
count() { with_oldest_rust scripts/firmware --all --trace target/ci/traces "$@"; }

# A QEMU that refuses the plug-in, and one whose disassembler prints nothing, still give instructions.
without_cycles() {
  local fake=$PWD/target/ci/qemu model=target/firmware/release/libblit_cycles.so real change
  real=$(command -v qemu-system-arm)
  mkdir -p "$fake"
  # This copy of the plug-in calls another function in place of QEMU's disassembler.
  echo 'const char *qemu_plugin_insn_blank(void) { return ""; }' | cc -shared -fPIC -x c - -o "$fake/blank.so"
  sed 's/qemu_plugin_insn_disas/qemu_plugin_insn_blank/g' $model > "${model%/*}/blind.so"
  for change in 'core=/no-core=:cannot load' 'libblit_cycles/blind:no disassembler'; do
    printf '#!/bin/bash\nLD_PRELOAD=%s exec %s "${@/%s}"\n' "$fake/blank.so" "$real" "${change%:*}" > "$fake/qemu-system-arm"
    chmod +x "$fake/qemu-system-arm"
    PATH=$fake:$PATH with_oldest_rust scripts/firmware --trace panel "$fake" "${cores[0]}" 2>&1 | grep "no modelled cycles.*${change#*:}"
    jq -e '.counts[0] | .per_blit > 0 and .modelled_cycles == null' "$fake/${cores[0]}.json"
  done
}

# On the first core, a user's C blend is counted beside ours.
firmware() {
  record_traces
  count --plugin include/example.c --within 2 target/ci/counts "${cores[0]}"
  grep '"backend":"example".*"steps_off"' "target/ci/counts/${cores[0]}.json"
  count target/ci/counts "${cores[@]:1}"
  without_cycles
  echo 'NOT RUN, for their time: the other five cores, and the build for size. They are `.ci/run other_cores`.'
}

other_cores() {
  local others=(cortex-m0plus-slow-multiply cortex-m33 rv32imc aarch64 armv7-neon)
  record_traces
  count target/ci/counts "${others[@]}"
  count --small target/ci/counts cortex-m4
  hold_to_recorded_counts "${others[@]}" cortex-m4-small
}

firmware_lints() {
  export CARGO_PROFILE_DEV_OPT_LEVEL=0
  oldest_cargo test --locked --manifest-path runners/cycles/Cargo.toml
  oldest_cargo clippy --locked --all-targets --manifest-path runners/cycles/Cargo.toml -- -D warnings
  RUSTC_BOOTSTRAP=1 oldest_cargo clippy --locked -Zbuild-std=core,alloc --manifest-path runners/firmware/Cargo.toml \
    --target thumbv7em-none-eabihf --features board -- -D warnings
  RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Ctarget-cpu=cortex-m55 oldest_cargo clippy --locked -Zbuild-std=core -p blit-kernels \
    --target thumbv8m.main-none-eabihf --features nightly -- -D warnings
}

# The firmware for a Cortex-M55 board must have Helium, and run. That for an ESP32-C3 must not touch `mie` or `mip`.
board_firmware() {
  root=$PWD PATH=$tools/rust-$oldest/bin:$PATH
  source runners/firmware/cores.sh
  choose_core cortex-m55
  features=board,nightly build blit-firmware
  has_vectors "$(image blit-firmware)"
  emulate blit-firmware | grep '"unit":"cycles"'
  choose_core rv32imc
  features=esp32-c build blit-firmware
  # The attributes do not name Zicsr, so with them its instructions would stay bare numbers.
  riscv64-unknown-elf-objcopy -R .riscv.attributes "$(image blit-firmware)" target/ci/esp32-c.elf
  riscv64-unknown-elf-objdump -d target/ci/esp32-c.elf | grep -P '\tcsr' > target/ci/csrs
  grep 0x7e2 target/ci/csrs
  exits_with 1 grep -wE 'mi[ep]' target/ci/csrs
}

count_gate() { hold_to_recorded_counts "${cores[@]}"; }

hold_to_recorded_counts() {
  for core; do
    $blitbench compare {results,target/ci}/counts/"$core.json" --fail-on-regression
  done
}

arm=aarch64-unknown-linux-gnu
on_arm() { qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/$arm/debug/blitbench "$@"; }

neon() {
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  oldest_cargo clippy --locked --target $arm -p blit-kernels -- -D warnings
  oldest_cargo build --locked --target $arm -p blitbench -p blit-harness --bins --example own_simd
  qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/$arm/debug/examples/own_simd | grep my-neon > /dev/null
  on_arm check '/neon(/|$)|/rgb565/' --quick --seed 1
  on_arm accuracy '/rgb565/(neon|default)$' --baseline results/accuracy.json | tail -n 1
  on_arm run '^halve/rgb565/neon$' --rounds 1 --out target/ci/emulated.json > /dev/null
  grep '"emulated": true' target/ci/emulated.json
}

arm32=armv7-unknown-linux-gnueabihf
on_arm32() { qemu-arm -cpu "$1" -L /usr/arm-linux-gnueabihf target/cross/$arm32/release/blitbench "${@:2}"; }

# One binary, on a CPU with NEON and on one without. These formats get the full check, and the main wide ones the quick one.
check_arm32() {
  export RUSTC_BOOTSTRAP=1 CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER=arm-linux-gnueabihf-gcc
  # Only what the check spends its time in is optimised.
  oldest_cargo build --locked --release -Zbuild-std --target $arm32 -p blitbench --features nightly \
    --config=profile.release.package.{'"*"',blit-page,blit-peers,blit-judge,blit-report,blitbench}.opt-level=0 \
    --config=profile.release.package.{core,alloc,compiler_builtins,rand,twox-hash,blit-harness}.opt-level=2
  for cpu_and_default in cortex-a7:neon cortex-a7,neon=off:swar; do
    local cpu=${cpu_and_default%:*} default=${cpu_and_default#*:}
    on_arm32 "$cpu" list | grep "The default is $default"
    on_arm32 "$cpu" check '/(rgb888|xrgb8888|argb8888|argb8888-premul)/default(/|$)' --quick --seed 1
    on_arm32 "$cpu" check "/($1)/$default(/|\$)" --seed 1
  done
}

arm32() {
  check_arm32 rgb565
  echo 'NOT RUN: on 32-bit ARM, the rarer formats, the full depth of all but rgb565, and the tests of the API. They are `.ci/run arm32_in_full`.'
}

# It takes forty minutes, so it runs only by name.
arm32_in_full() {
  check_arm32 '[^/]+'
  export CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_RUNNER='qemu-arm -cpu cortex-a7 -L /usr/arm-linux-gnueabihf'
  library_tests $arm32
}

library_tests() {
  RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_OPT_LEVEL=0 \
    oldest_cargo test --locked -Zbuild-std -p blit-kernels --features nightly --test api --target "$1"
}

big_endian() {
  export CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_LINKER=s390x-linux-gnu-gcc
  export CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_RUNNER='qemu-s390x -L /usr/s390x-linux-gnu'
  library_tests s390x-unknown-linux-gnu
}

# Only the host crate and the peers have code for macOS alone.
other_systems() {
  oldest_cargo check --locked --workspace --target x86_64-pc-windows-msvc
  oldest_cargo check --locked -p blit-host -p blit-peers --target aarch64-apple-darwin
}

# Generic code is compiled only where it is used, so this builds a crate that uses it.
no_std_targets() {
  export CARGO_PROFILE_DEV_OPT_LEVEL=0
  oldest_cargo build --locked --manifest-path .ci/no-std-user/Cargo.toml --target wasm32-unknown-unknown
  RUSTC_BOOTSTRAP=1 oldest_cargo build --locked -Zbuild-std=core --manifest-path .ci/no-std-user/Cargo.toml \
    --target x86_64-unknown-none
}

build_web_page() {
  with_oldest_rust scripts/web target/ci/web.html
  oldest_cargo clippy --locked --manifest-path runners/web/Cargo.toml --target wasm32-unknown-unknown --all-features -- -D warnings
}
