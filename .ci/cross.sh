# The steps for other CPUs and systems. They run under QEMU, so none of them times anything.

cores=(cortex-m4 cortex-m0plus rv32i cortex-m55)

# On the first core, a user's C blend is counted beside ours.
firmware() {
  with_oldest_rust scripts/firmware --plugin include/example.c --within 2 target/ci/counts "${cores[0]}"
  grep '"backend":"example".*"steps_off"' "target/ci/counts/${cores[0]}.json"
  with_oldest_rust scripts/firmware target/ci/counts "${cores[@]:1}"
  echo 'NOT RUN, for their time: the other five cores, and the build for size. They are `.ci/run other_cores`.'
}

other_cores() {
  local others=(cortex-m0plus-slow-multiply cortex-m33 rv32imc aarch64 armv7-neon)
  with_oldest_rust scripts/firmware target/ci/counts "${others[@]}"
  with_oldest_rust scripts/firmware --small target/ci/counts cortex-m4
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

# The example through CMake for a Cortex-M4, whose memcpy must stay newlib's.
c_library_on_cortex_m() {
  with_oldest_rust scripts/panel
  defines_only_blit arm-none-eabi-nm target/panel/blit/lib/libblit.a
  grep -E 'libc_nano\.a\(.*memcpy' target/panel/library.map > /dev/null
}

# Builds the example through CMake into target/ci/chip-NAME. Its arguments: the name, the system, the compiler and its flags.
cmake_for() {
  with_oldest_rust cmake -S crates/blit-c/examples -B "target/ci/chip-$1" -DCMAKE_SYSTEM_NAME="$2" -DCMAKE_C_COMPILER="$3" \
    -DCMAKE_C_FLAGS="$4" > /dev/null
  with_oldest_rust cmake --build "target/ci/chip-$1" > /dev/null
}

# Its arguments: a name, QEMU's board, the address of the vector table, and the compiler's flags.
runs_on_board() {
  local out=target/ci/chip-$1 crate=crates/blit-c flags="-O2 -mthumb $4 --specs=nano.specs --specs=rdimon.specs"
  cmake_for "$1" Generic arm-none-eabi-gcc "$flags"
  # shellcheck disable=SC2086
  arm-none-eabi-gcc $flags -DPANEL_HAS_NO_MAIN -I$crate/include $crate/{examples/panel.c,tests/count.c} "$out/blit/lib/libblit.a" \
    -Wl,--gc-sections,-z,noexecstack,--section-start=.vectors=$3,--undefined=vectors -o "$out/panel.elf"
  timeout 20 qemu-system-arm -M "$2" -icount shift=6 -display none -serial none -monitor none -nic none \
    -semihosting-config enable=on,target=native -kernel "$out/panel.elf" < /dev/null
}

# A library with instructions that the chip lacks would link, and then fault. QEMU's AN521 starts on a core with no DSP.
c_library_on_each_chip() {
  runs_on_board no-dsp mps2-an521 0x10000000 '-mcpu=cortex-m33+nodsp -mfloat-abi=soft'
  runs_on_board soft-m55 mps3-an547 0 '-mcpu=cortex-m55 -mfloat-abi=soft'
  echo 'NOT RUN, for their time: the builds for other chips. They are `.ci/run other_chips`.'
}

has_vectors() { arm-none-eabi-objdump -d "$@" | grep vqrdmulh > /dev/null; }

other_chips() {
  runs_on_board helium mps3-an547 0 '-mcpu=cortex-m55 -mfloat-abi=hard'
  has_vectors target/ci/chip-helium/panel.elf
  runs_on_board no-fpu mps3-an547 0 '-mcpu=cortex-m55+nofp -mfloat-abi=softfp'
  arm-none-eabi-objdump -d target/ci/chip-no-fpu/blit/lib/libblit.a | exits_with 1 grep -P '\tv'
  for chip in armv6:arm1176 armv7-a:cortex-a7,neon=off; do
    cmake_for "${chip%:*}" Linux arm-linux-gnueabi-gcc "-O2 -march=${chip%:*}"
    qemu-arm -cpu "${chip#*:}" -L /usr/arm-linux-gnueabi "target/ci/chip-${chip%:*}/panel" | cksum
  done | uniq | [ "$(wc -l)" = 1 ]
  for options in 'armv7a-none-eabihf --cpu cortex-a7' 'thumbv8m.main-none-eabihf --cpu cortex-m55 --target-features -mve.fp'; do
    # shellcheck disable=SC2086
    CROSS_COMPILE=arm-none-eabi- with_oldest_rust crates/blit-c/build --formats rgb565 --target $options target/ci/chip-named
    has_vectors target/ci/chip-named/lib/libblit.a
  done
  board_firmware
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
  oldest_cargo build --locked --target $arm -p blitbench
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
    --config=profile.release.package.{core,alloc,compiler_builtins,rand,twox-hash,blit-catalogue}.opt-level=2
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
