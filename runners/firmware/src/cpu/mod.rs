//! Each architecture's start-up and counter. Under QEMU's `-icount`, ticks are proportional to instructions.
//!
//! `ticks_during` gives `None` if the counter could not hold them.

#[cfg_attr(cortex_m, path = "cortex_m.rs")]
#[cfg_attr(all(target_arch = "arm", not(cortex_m)), path = "armv7.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod arch;

#[cfg(all(feature = "board", not(cortex_m), not(target_arch = "riscv32")))]
compile_error!("a Cortex-A board runs Linux: time it with `blitbench run`");

pub use arch::{start_counter, ticks_during};
