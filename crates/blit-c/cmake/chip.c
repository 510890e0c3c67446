/* Asks the C compiler what the chip is, under your project's own flags. chip.cmake reads the answer from the object.
 * TARGET is Rust's name for it, and CORE names the archive of a bundle that it can run. */

#if defined(__ARM_PCS_VFP)
#define FLOAT "hf"
#else
#define FLOAT ""
#endif

#if defined(__linux__) && !defined(__ANDROID__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#include <stdint.h>
/* musl is the one that defines no name for itself. */
#if defined(__UCLIBC__)
#define LIBC "uclibc"
#elif defined(__GLIBC__)
#define LIBC "gnu"
#else
#define LIBC "musl"
#endif
#if defined(__x86_64__) && defined(__LP64__)
#define TARGET "x86_64-unknown-linux-" LIBC
#elif defined(__i386__)
#define TARGET "i686-unknown-linux-" LIBC
#elif defined(__aarch64__)
#define TARGET "aarch64-unknown-linux-" LIBC
#elif defined(__arm__) && __ARM_ARCH >= 7
#define TARGET "armv7-unknown-linux-" LIBC "eabi" FLOAT
#elif defined(__arm__) && __ARM_ARCH == 6
#define TARGET "arm-unknown-linux-" LIBC "eabi" FLOAT
#elif defined(__riscv) && __riscv_xlen == 64
#define TARGET "riscv64gc-unknown-linux-" LIBC
#endif

#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARMEB__)
#if defined(__ARM_PCS_VFP) && !defined(__ARM_FP)
#error "Rust has no target for hard floats with no FPU. Use -mfloat-abi=softfp."
#elif __ARM_ARCH_ISA_THUMB == 1
#define TARGET "thumbv6m-none-eabi"
#define CORE "cortex-m0plus"
#elif __ARM_ARCH == 7 && !defined(__ARM_FEATURE_DSP)
#define TARGET "thumbv7m-none-eabi"
#elif __ARM_ARCH == 7
#define TARGET "thumbv7em-none-eabi" FLOAT
#else
#define TARGET "thumbv8m.main-none-eabi" FLOAT
/* Rust reaches Helium only through a core's name, and with an FPU. Any such core runs the M55's code, less what it lacks. */
#if defined(__ARM_FEATURE_MVE) && defined(__ARM_FP)
#define CPU "cortex-m55"
#if __ARM_FEATURE_MVE == 1
#define FEATURES "-fp64,-mve.fp"
#else
#define FEATURES "-fp64"
#endif
#elif defined(__ARM_FEATURE_DSP)
#define FEATURES "+dsp"
#endif
#endif
#if defined(CORE)
#elif defined(CPU) && defined(__ARM_PCS_VFP)
#define CORE "cortex-m55hf"
#elif defined(__ARM_FEATURE_DSP)
#define CORE "cortex-m4" FLOAT
#elif defined(__ARM_PCS_VFP)
#define CORE "cortex-m33hf-nodsp"
#else
#define CORE "cortex-m3"
#endif

#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__linux__) && !defined(__riscv_float_abi_double)
#if defined(__riscv_32e)
#define CORE "rv32e"
#define TARGET "riscv32e-unknown-none-elf"
#elif defined(__riscv_float_abi_single) && defined(__riscv_mul) && defined(__riscv_compressed)
#define CORE "rv32imafc"
#define TARGET "riscv32imafc-unknown-none-elf"
#elif defined(__riscv_float_abi_single)
#elif defined(__riscv_mul) && defined(__riscv_compressed)
#define CORE "rv32imc"
#define TARGET "riscv32imc-unknown-none-elf"
#elif defined(__riscv_mul)
#define CORE "rv32i"
#define TARGET "riscv32im-unknown-none-elf"
#else
#define CORE "rv32i"
#define TARGET "riscv32i-unknown-none-elf"
#endif
#if defined(__riscv_zba) && defined(__riscv_zbb)
#define FEATURES "+zba,+zbb"
#endif
#endif

#ifndef TARGET
#define TARGET ""
#endif
#ifndef CORE
#define CORE ""
#endif
#ifndef CPU
#define CPU ""
#endif
#ifndef FEATURES
#define FEATURES ""
#endif

extern const char blit_chip[];
const char blit_chip[] = "blit-chip:" TARGET ":" CORE ":" CPU ":" FEATURES ":";
