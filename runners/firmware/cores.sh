# How to build the firmware for each core, and run it. A script sets `root`, and then sources this.

all_cores=(cortex-m4 cortex-m0plus cortex-m0plus-slow-multiply cortex-m33 rv32imc rv32i aarch64 cortex-m55 armv7-neon)
profile=release
# Building the standard library from source needs no target to be installed.
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target/firmware}

refuse() { echo "$1" >&2; exit 2; }

choose_core() {
  export BLIT_CORE BLIT_ARCHIVES= BLIT_C_KERNELS= BLIT_C_COMPILER= RUSTFLAGS= CROSS_COMPILE=arm-none-eabi-
  lvgl_vectors= cpu= is_modelled=1 features= link_flags=() heap=0x21000000 counter=0x40028018
  case $1 in
    cortex-m4)
      BLIT_CORE=Cortex-M4 target=thumbv7em-none-eabihf c_flags='-mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16'
      qemu=(qemu-system-arm -M mps2-an386 -icount shift=7) ;;
    cortex-m0plus | cortex-m0plus-slow-multiply)
      BLIT_CORE=Cortex-M0+ target=thumbv6m-none-eabi c_flags='-mthumb -mcpu=cortex-m0plus'
      [ "$1" = cortex-m0plus ] || BLIT_CORE+=' with a slow multiply' features=slow-multiply c_flags+=' -DBLIT_SLOW_MULTIPLY'
      qemu=(qemu-system-arm -M mps2-an385 -icount shift=6) ;;
    # QEMU's M55 runs the M33's code too.
    cortex-m33)
      BLIT_CORE=Cortex-M33 target=thumbv8m.main-none-eabihf c_flags='-mthumb -mcpu=cortex-m33 -mfloat-abi=hard'
      cpu=cortex-m33 link_flags=(-Clink-arg=--defsym=_stext=0x1000000)
      qemu=(qemu-system-arm -M mps3-an547 -icount shift=7) ;;
    cortex-m55)
      BLIT_CORE=Cortex-M55 target=thumbv8m.main-none-eabihf c_flags='-mthumb -mcpu=cortex-m55 -mfloat-abi=hard'
      cpu=cortex-m55 lvgl_vectors=HELIUM link_flags=(-Clink-arg=--defsym=_stext=0x1000000)
      qemu=(qemu-system-arm -M mps3-an547 -icount shift=7) ;;
    rv32imc | rv32i)
      BLIT_CORE=${1^^} target=riscv${1#rv}-unknown-none-elf c_flags="-march=$1 -mabi=ilp32 -ffreestanding -DLV_INTTYPES_INCLUDE=\"<stdint.h>\""
      # A jump to an instruction that straddles two words costs a cycle. Aligned, a function's count ignores its neighbours' sizes.
      CROSS_COMPILE=riscv64-unknown-elf- RUSTFLAGS=-Zmin-function-alignment=4 c_flags+=' -falign-functions=4'
      qemu=(qemu-system-riscv32 -M virt -bios none -icount shift=0) ;;
    # The bare targets of the next two assume that no unaligned access is allowed, which is not so under an operating system.
    aarch64)
      BLIT_CORE=AArch64 target=aarch64-unknown-none c_flags='-fno-pie -fno-stack-protector -fno-asynchronous-unwind-tables'
      CROSS_COMPILE=aarch64-linux-gnu- RUSTFLAGS='-Ctarget-feature=-strict-align -Awarnings' lvgl_vectors=NEON
      qemu=(qemu-system-aarch64 -M virt -cpu cortex-a53 -icount shift=6) ;;
    armv7-neon)
      BLIT_CORE='ARMv7 NEON' target=armv7a-none-eabihf c_flags='-marm -mcpu=cortex-a7 -mfloat-abi=hard -mfpu=neon'
      RUSTFLAGS='-Ctarget-feature=+neon,-strict-align -Awarnings' lvgl_vectors=NEON
      qemu=(qemu-system-arm -M virt -cpu cortex-a7 -icount shift=6) ;;
    *) refuse "There is no core '$1'. The choices: ${all_cores[*]}" ;;
  esac
  case ${qemu[*]} in *an547*) heap=0x60000000 counter=0x59302018 ;; *riscv32*) heap=0x81000000 ;; *virt*) heap=0x41000000 ;; esac
  link_flags+=(-Clink-arg=--defsym=emulated_{heap=$heap,counter=$counter})
  if [ "$1" = cortex-m55 ] || [ "$1" = armv7-neon ]; then features=nightly; fi
  if [ -n "$lvgl_vectors" ]; then is_modelled=; fi
  out=$CARGO_TARGET_DIR/$1
  mkdir -p "$out"
}

image() { echo "$CARGO_TARGET_DIR/$target/$profile/$1"; }

build() {
  RUSTFLAGS="$RUSTFLAGS${cpu:+ -Ctarget-cpu=$cpu}" cargo rustc --quiet --locked -Zbuild-std=core,alloc --features "$features${2:+,$2}" \
    --manifest-path "$root/runners/firmware/Cargo.toml" --target "$target" --profile $profile --bin "$1" -- "${link_flags[@]}"
}

# Further arguments go to QEMU.
emulate() {
  timeout 300 "${qemu[@]}" -display none -serial none -monitor none -nic none -semihosting-config enable=on,target=native \
    -kernel "$(image "$1")" "${@:2}" < /dev/null
}

# Builds QEMU's plug-in for modelled cycles, and prints its path.
cycle_model() {
  local version=(--features api-7)
  case $("${qemu[0]}" --version) in
    *'version '[0-8].*) version=() ;;
    *'version 9.'* | *'version 10.'* | *'version 11.0.'[0-9][!0-9]*) version=(--features api-2) ;;
  esac
  RUSTFLAGS= cargo build --quiet --locked --release --manifest-path "$root/runners/cycles/Cargo.toml" "${version[@]}" &&
    echo "$CARGO_TARGET_DIR/release/libblit_cycles.so"
}

# Lists an object's functions that start with a prefix, as kernels of a backend.
list_kernels() {
  local backend=$1 prefix=$2 object=$3
  BLIT_C_KERNELS+=$("${CROSS_COMPILE}nm" "$object" | sed -nE "/peer_version/d; s/.* T $prefix(.*)/$backend \\1 $prefix\\1/p")$'\n'
}

# LVGL's blenders, on their own vector code if they have any for the core, and the C library that their hooked copies call.
add_lvgl() {
  local version backend prefix
  for version in 9.6.0 9.5.5; do
    [ $version = 9.6.0 ] && backend=lvgl prefix=lvgl || backend=lvgl-9_5 prefix=earlier
    make -s -j "$(nproc)" -C "$root/lvgl" archive VERSION=$version PREFIX=$prefix CC="${CROSS_COMPILE}gcc" CPU_FLAGS="$c_flags" \
      VECTORS="$lvgl_vectors" OUT="$out"
    list_kernels $backend ${prefix}_plain_ "$out/$version/blender.o"
    list_kernels $backend-hooked ${prefix}_hooked_ "$out/$version/blender.o"
    BLIT_ARCHIVES+=$out/$version/blender.o:
  done
  "$root/crates/blit-c/build" --target "$target" ${cpu:+--cpu $cpu} --formats "rgb565,rgb565be${features:+,$features}" "$out"
  # shellcheck disable=SC2086
  "${CROSS_COMPILE}gcc" -O2 $c_flags -I"$root/include" -I"$out/include" '-DNAME(job)=from_c_##job' -c "$root/crates/blit-c/plugin.c" -o "$out/from_c.o"
  list_kernels blit-c from_c_ "$out/from_c.o"
  BLIT_C_COMPILER="LVGL 9.6.0 and 9.5.0 from gcc $("${CROSS_COMPILE}gcc" -dumpfullversion) -O2${lvgl_vectors:+, on their own $lvgl_vectors code}"
  BLIT_ARCHIVES+=$out/from_c.o:$out/lib/libblit.a:
}

# mine.c is the backend `mine`.
add_plugin() {
  local name
  name=$(basename "${1%.*}")
  [[ $name =~ ^[A-Za-z0-9_-]+$ && ! $name =~ ^(lvgl.*|blit-c|default|scalar|swar|autovec|portable|neon|helium)$ ]] ||
    refuse "A plug-in is named after its file, and '$name' is taken or is not one word. Rename the file."
  command -v "${CROSS_COMPILE}gcc" > /dev/null || refuse "A plug-in on $BLIT_CORE needs ${CROSS_COMPILE}gcc."
  # shellcheck disable=SC2086
  "${CROSS_COMPILE}gcc" -O2 $c_flags ${CFLAGS:-} -I"$root/include" -c "$1" -o "$out/plugin.o" || exit 2
  list_kernels "$name" blitbench_ "$out/plugin.o"
  grep -q "^$name " <<< "$BLIT_C_KERNELS" || refuse "$1 has no function named blitbench_KERNEL_FORMAT, such as blitbench_lerp_rgb565."
  BLIT_ARCHIVES+=$out/plugin.o:
}
