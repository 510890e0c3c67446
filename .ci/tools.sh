# What CI needs beside Rust, and how its steps reach it.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/blitbench-ci
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
blitbench=target/debug/blitbench

# The oldest supported Rust also does all the cross builds, and made the recorded counts.
with_oldest_rust() { PATH=$tools/rust-$oldest/bin:$PATH "$@"; }
oldest_cargo() { CARGO_TARGET_DIR=target/cross with_oldest_rust cargo "$@"; }

from_conda_forge() {
  local folder=$tools/$1
  shift
  [ "$(cat "$folder/complete" 2> /dev/null)" = "$*" ] && return
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
  echo "$*" > "$folder/complete"
}

install_tools() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    make cmake pkg-config jq g++ qemu-user qemu-system-arm qemu-system-misc gcc-arm-none-eabi libnewlib-arm-none-eabi \
    gcc-{aarch64-linux-gnu,s390x-linux-gnu,arm-linux-gnueabi,arm-linux-gnueabihf} libc6-dev-{arm64,s390x,armel,armhf}-cross gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf clang lld \
    libsdl1.2-dev libsdl2-dev libyuv0 qt6-base-dev chromium firefox-esr \
    bochs bochs-term bochsbios vgabios busybox-static isolinux syslinux-common xorriso cpio > /dev/null
  for program in micromamba npm; do
    command -v $program > /dev/null || { echo "CI needs $program." >&2; return 1; }
  done
  from_conda_forge peers 'sdl3=3.4' 'pixman=0.46'
  from_conda_forge actionlint actionlint
  from_conda_forge "rust-$oldest" {rust,rust-src}="$oldest" \
    rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-unknown,aarch64-apple-darwin,x86_64-pc-windows-msvc}="$oldest"
  cargo install --quiet --debug --locked cbindgen --version 0.29.4 --root "$tools/cbindgen"
  npm install --silent --no-audit --no-fund --prefix .ci/browser
}
