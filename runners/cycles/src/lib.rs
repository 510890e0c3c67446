//! Models the cycles of the firmware's blits on a small core, from the blocks of code that QEMU runs.
//!
//! These cores run in order and have published timings, so an execution can be priced. Memory has no wait states.
#![cfg_attr(test, allow(dead_code, reason = "only QEMU can link the plug-in"))]

mod cores;
mod count_file;
#[cfg(test)]
mod examples;
mod execution;
mod instruction;
#[cfg(not(test))]
mod qemu;
mod riscv;
mod thumb;
