# The steps for the C library, on this machine and under each kind of toolchain.

defines_only_blit() {
  local names
  names=$("$1" --extern-only --defined-only --just-symbols "$2")
  grep -qx blit_fill <<< "$names"
  exits_with 1 grep -vE '^(blit_.*|blit\.o:|)$' <<< "$names"
}

c_library() {
  local crate=crates/blit-c flags
  export CARGO_TARGET_DIR=$PWD/target/c
  (cd $crate && "$tools/cbindgen/bin/cbindgen" --quiet | diff include/blit.h -)
  $crate/build $libblit
  defines_only_blit nm $libblit/lib/libblit.a
  read -ra flags <<< "$(PKG_CONFIG_PATH=$libblit/lib/pkgconfig pkg-config --cflags --libs blit)"
  # It links beside another Rust archive, and without that one the maths is the C library's.
  echo '#[unsafe(no_mangle)] extern "C" fn other() { println!() }' | rustc - --crate-type staticlib -o target/ci/libother.a
  cc -std=c99 "${strict_c[@]}" $crate/tests/calls.c "${flags[@]}" -u other target/ci/libother.a -o target/ci/calls
  c++ -x c++ "${strict_c[@]}" $crate/tests/calls.c "${flags[@]}" -u fmod -Wl,-y,fmod,-y,memcpy -o target/ci/calls++ 2>&1 |
    grep -E 'lib(c|m)\.so.*definition of (fmod|memcpy)' | [ "$(wc -l)" -ge 2 ]
  target/ci/calls
  target/ci/calls++

  cmake -S $crate/examples -B target/ci/cmake > /dev/null
  cmake --build target/ci/cmake > /dev/null
  target/ci/cmake/panel > target/ci/panel.raw
  # The shared library, for one format, draws the same frame.
  cargo build --locked --release --manifest-path $crate/Cargo.toml --no-default-features --features std,rgb565be
  cc -std=c99 "${strict_c[@]}" -I$crate/include $crate/examples/panel.c -L$libblit/release -lblit -o target/ci/panel
  LD_LIBRARY_PATH=$libblit/release target/ci/panel | cmp target/ci/panel.raw
}

# Random calls of every function must replay as the kernels that they were, and draw the same pixels.
traces() {
  local folder=target/ci/random-traces
  crates/blit-c/build --record $recorder
  rm -rf $folder && mkdir -p $folder/limits
  cc -std=c11 -O2 "${strict_c[@]}" -Icrates/blit-c/include crates/blit-c/tests/traces.c $recorder/lib/libblit.a -lm -o target/ci/record
  target/ci/record $folder/limits
  rm -r $folder/limits
  target/ci/record $folder 1 400 2> /dev/null
  $blitbench run /default/ --trace $folder --rounds 1 --out $folder.json | grep -E '^(FAILED|Verdict)'
  jq -r '.measurements[] | (.variant | split("-")[0]) as $trace | .parts | group_by(.kind | split("/")[0])[] |
    "\($trace) \(.[0].kind | split("/")[0]) \(map(.calls) | add)"' $folder.json | while read -r trace kernel calls; do
    [ "$calls" -le "$(grep -cE "(^|\|)$kernel(\||\$)" "$folder/$trace.kernels")" ] || { echo "Trace $trace replays too many calls as $kernel."; return 1; }
  done
}

sdl() {
  local make=(make -s -C sdl CFLAGS=-Werror LIBBLIT="$PWD/$libblit/lib/libblit.a" RECORDER="$PWD/$recorder/lib/libblit.a") version
  "${make[@]}" record compare SDL3="$tools/peers"
  for version in 1 2; do
    # The program never shows a frame, so its one frame ends with it.
    record() { BLIT_TRACE_FRAME=1 BLIT_TRACE=$1 LD_PRELOAD=target/sdl/record/libblit-sdl$version.so target/sdl/compare$version 0 200 2>&1; }
    record target/ci/sdl.trace | grep 'It left [0-9]* of [0-9]* calls to SDL'
    $blitbench run /default/ --trace target/ci/sdl.trace --rounds 1 --out target/ci/sdl.json | grep '^Verdict: passed'
    record target/ci/no-folder/sdl.trace | grep -c 'cannot write' | grep -x 1
  done
}

# For ARMv7 with NEON and for AArch64. SDL's own symbols stay undefined, as the game brings them.
sdl_for_handhelds() {
  local target compiler out
  for target in armv7-unknown-linux-gnueabihf:arm-linux-gnueabihf- aarch64-unknown-linux-gnu:aarch64-linux-gnu-; do
    compiler=${target#*:} out=$PWD/target/ci/sdl-${target%%-*}
    CARGO_TARGET_DIR=$PWD/target/toolchains with_oldest_rust make -s -C sdl OUT="$out" FORMATS=rgb565 RUST_TARGET="${target%:*}" \
      CROSS_COMPILE="$compiler" CFLAGS='-Werror -idirafter /usr/include/x86_64-linux-gnu -DSDL_DISABLE_IMMINTRIN_H' SDL_LIBS=
    for version in 1 2; do "${compiler}objdump" -d "$out/libblit-sdl$version.so" | grep -cE 'vmul\.i16|mul\sv[0-9]+\.8h'; done
  done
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
  arm-none-eabi-gcc $flags -DPANEL_HAS_NO_MAIN -I$crate/include $crate/{examples/panel.c,tests/count.c,tests/board.c} "$out/blit/lib/libblit.a" \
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

mnemonics() { arm-none-eabi-objdump -d "$@" | cut -sf 3; }
has_vectors() { mnemonics "$@" | grep vqrdmulh > /dev/null; }

other_chips() {
  runs_on_board helium mps3-an547 0 '-mcpu=cortex-m55 -mfloat-abi=hard'
  has_vectors target/ci/chip-helium/panel.elf
  runs_on_board no-fpu mps3-an547 0 '-mcpu=cortex-m55+nofp -mfloat-abi=softfp'
  mnemonics target/ci/chip-no-fpu/blit/lib/libblit.a | exits_with 1 grep '^v'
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

footprint() { with_oldest_rust scripts/footprint; }

# Builds .ci/toolchains under one of its files into target/ci/NAME. Further arguments go to CMake.
build_firmware() {
  cmake -S .ci/toolchains -B "target/ci/$2" --toolchain "$PWD/.ci/toolchains/$1.cmake" "${@:3}" > /dev/null
  cmake --build "target/ci/$2" > /dev/null
}

# Links an archive for the Cortex-M4 or for RISC-V, and runs it under QEMU. It must draw the frame that the host does.
draws_the_panel() {
  local crate=crates/blit-c elf=target/ci/digest.elf
  local qemu=(-display none -serial none -monitor none -nic none -chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out -kernel $elf)
  if [ "$1" = riscv ]; then
    riscv64-unknown-elf-gcc -O2 -march=rv32imac -mabi=ilp32 --specs=picolibc.specs --oslib=semihost --crt0=semihost -I$crate/include $crate/tests/digest.c "$2" \
      -Wl,--gc-sections,--defsym=__{flash=0x80000000,flash_size=0x200000,ram=0x80200000,ram_size=0x200000,stack_size=0x2000} -o $elf
    qemu=(qemu-system-riscv32 -M virt -bios none "${qemu[@]}")
  else
    arm-none-eabi-gcc -O2 -mcpu=cortex-m4 -mfloat-abi=hard --specs=nano.specs --specs=rdimon.specs -I$crate/include $crate/tests/{digest,board}.c "$2" \
      -Wl,--gc-sections,-z,noexecstack,--section-start=.vectors=0,--undefined=vectors -o $elf
    qemu=(qemu-system-arm -M mps2-an386 "${qemu[@]}")
  fi
  timeout 60 "${qemu[@]}" < /dev/null | cmp - target/ci/digest.txt
}

toolchains() {
  local crate=crates/blit-c shape
  export CARGO_TARGET_DIR=$PWD/target/toolchains PATH=$tools/rust-$oldest/bin:$PATH
  $crate/build --formats rgb565be target/ci/host
  cc -I$crate/include $crate/tests/digest.c target/ci/host/lib/libblit.a -o target/ci/digest
  target/ci/digest > target/ci/digest.txt
  for shape in cubemx zephyr clang riscv; do
    build_firmware $shape $shape
    draws_the_panel $shape target/ci/$shape/blit/lib/libblit.a
  done
  defines_only_blit arm-none-eabi-nm target/ci/clang/blit/lib/libblit.a
  exits_with 2 build_firmware riscv rv64 -DCMAKE_C_FLAGS='-march=rv64gc --specs=picolibc.specs' 2>&1 | tr -s '\n ' ' ' | grep -o 'another target: riscv64'

  rm -rf target/ci/bundle
  scripts/bundle --formats rgb565be target/ci/bundle cortex-m4hf rv32imc cortex-m0plus-slow-multiply cortex-m33hf-nodsp
  export PATH=/usr/bin:/bin
  exits_with 1 command -v cargo
  for shape in cubemx zephyr riscv; do
    build_firmware $shape $shape-bundle -Dblit_ROOT="$PWD/target/ci/bundle"
    draws_the_panel $shape target/ci/$shape-bundle/lib/libblit.a
  done
  build_firmware pico pico-bundle -Dblit_ROOT="$PWD/target/ci/bundle" -DBLIT_SLOW_MULTIPLY=ON
  grep -q BLIT_SLOW_MULTIPLY target/ci/pico-bundle/CMakeFiles/app.dir/flags.make
  cmp target/ci/{pico-bundle/lib,bundle/lib/cortex-m0plus-slow-multiply/rgb565be}/libblit.a
  build_firmware zephyr-nodsp nodsp-bundle -Dblit_ROOT="$PWD/target/ci/bundle"
  arm-none-eabi-objdump -d target/ci/nodsp-bundle/lib/libblit.a | exits_with 1 grep -P '\t(uxtb16|uqadd8|smulbb|pkhbt)'
  arm-none-eabi-readelf -A target/ci/nodsp-bundle/lib/libblit.a | grep 'VFP registers'
  exits_with 2 build_firmware cubemx no-format -Dblit_ROOT="$PWD/target/ci/bundle" -DBLIT_FORMATS=rgb888 2>&1 | grep 'no archive'
}
