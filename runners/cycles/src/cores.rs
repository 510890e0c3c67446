//! Each core's timings, with their source. An instruction that a table lacks has no price.

use crate::instruction::{Class, Instruction};
use crate::{riscv, thumb};

/// An instruction, with those that ran before and after it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub previous: &'a Instruction,
    pub this: &'a Instruction,
    pub next: &'a Instruction,
}

/// What a core remembers from one instruction to the next.
#[derive(Default)]
pub struct Pipeline {
    /// The address of the branch that is predicted to be taken.
    predicted: Option<u64>,
    /// Whether a branch could run in the same cycle as the last instruction.
    can_fold: bool,
}

pub struct Core {
    pub name: &'static str,
    /// The chip that it stands for, and that chip's usual clock.
    pub chip: (&'static str, f64),
    pub decode: fn(u64, u64, &str) -> Option<Instruction>,
    pub cycles: fn(Step<'_>, &mut Pipeline) -> Option<u32>,
}

pub static ALL: [Core; 6] = [
    Core {
        name: "cortex-m0plus",
        chip: ("RP2040", 133.0),
        decode: thumb::decode,
        cycles: cortex_m0plus::<1>,
    },
    Core {
        name: "cortex-m0plus-slow-multiply",
        chip: ("M0+ (slow mul)", 48.0),
        decode: thumb::decode,
        cycles: cortex_m0plus::<32>,
    },
    Core { name: "cortex-m4", chip: ("STM32F407", 168.0), decode: thumb::decode, cycles: cortex_m4 },
    Core { name: "cortex-m33", chip: ("RP2350 Arm", 150.0), decode: thumb::decode, cycles: cortex_m33 },
    Core { name: "rv32imc", chip: ("RP2350 RISC-V", 150.0), decode: riscv::decode, cycles: hazard3 },
    Core { name: "rv32i", chip: ("QingKe V2", 48.0), decode: riscv::decode, cycles: qingke_v2 },
];

/// Arm DDI 0484, table 3-1. Its 3 + N for a `pop` with the PC is read as N other registers.
fn cortex_m0plus<const MULTIPLY: u32>(Step { this, next, .. }: Step<'_>, _: &mut Pipeline) -> Option<u32> {
    let taken = u32::from(this.jumps_to(next));
    Some(match this.class {
        Class::Arithmetic => 1,
        Class::Multiply => MULTIPLY,
        Class::Load | Class::Store => 2,
        Class::LoadList(words) | Class::StoreList(words) => 1 + words + taken,
        Class::Branch => 1 + taken,
        Class::Jump | Class::Return | Class::IndirectJump => 2,
        Class::Call => 3,
        _ => return None,
    })
}

/// Arm DDI 0439, tables 3-1 and 7-1, and the notes on loads and stores in DDI 0337.
/// It prices no stall for an address that was only just computed, and none for a load after a store.
fn cortex_m4(Step { previous, this, next }: Step<'_>, _: &mut Pipeline) -> Option<u32> {
    // Refilling the pipeline takes 1 to 3 cycles, and a division 2 to 12. These are the middles.
    let (refill, division) = (2 * u32::from(this.jumps_to(next)), 7);
    let overlaps_load = previous.class == Class::Load && !previous.feeds(this);
    Some(match this.class {
        Class::Arithmetic | Class::Multiply | Class::Float => 1,
        Class::Divide => division,
        Class::Load if this.jumps_to(next) => 5,
        Class::Store if !this.has_register_offset => 1,
        Class::Load | Class::Store => 2 - u32::from(overlaps_load),
        Class::LoadList(words) | Class::StoreList(words) => 1 + words + refill,
        Class::Branch | Class::Jump | Class::Call | Class::Return | Class::IndirectJump => 1 + refill,
        Class::TableJump => 6,
        Class::IfThen => u32::from(previous.bytes == 4),
        Class::FloatMultiplyAdd => 3,
        Class::FloatDivide => 14,
    })
}

/// The RP2350 datasheet, 3.7.4.9. It does not time the FPU, so those figures are the M4's.
fn cortex_m33(Step { previous, this, next }: Step<'_>, pipeline: &mut Pipeline) -> Option<u32> {
    let is_foldable = matches!(this.class, Class::Branch | Class::Jump | Class::Return | Class::IfThen);
    let is_folded = is_foldable && pipeline.can_fold && this.bytes == 2;
    pipeline.can_fold = this.bytes == 2
        && !is_foldable
        && !this.jumps_to(next)
        && (!previous.jumps_to(this) || this.address.is_multiple_of(4));
    let late_result = u32::from(this.feeds(next));
    let basic = match this.class {
        Class::Arithmetic if this.has_complex_operand => 1 + u32::from(this.sets_flags).max(late_result),
        Class::Arithmetic | Class::Store | Class::Float => 1,
        Class::Load | Class::Multiply => 1 + late_result,
        Class::LoadList(words) => words + late_result,
        Class::StoreList(words) => words,
        // It takes 2 to 12 cycles.
        Class::Divide => 7,
        Class::Branch | Class::IfThen if !this.jumps_to(next) => u32::from(!is_folded),
        Class::Branch | Class::IfThen | Class::Jump | Class::Call | Class::Return | Class::IndirectJump => 0,
        Class::TableJump => 2,
        Class::FloatMultiplyAdd => 3,
        Class::FloatDivide => 14,
    };
    if !this.jumps_to(next) {
        return Some(basic);
    }
    let is_known_early = this.class != Class::Branch || !previous.sets_flags;
    Some(basic + 2 + u32::from(next.straddles_words()) - u32::from(is_folded && is_known_early))
}

/// The RP2350 datasheet, 3.8.7.
fn hazard3(Step { this, next, .. }: Step<'_>, pipeline: &mut Pipeline) -> Option<u32> {
    let is_taken = this.jumps_to(next);
    let fetch = u32::from(is_taken && next.straddles_words());
    Some(match this.class {
        Class::Arithmetic | Class::Multiply | Class::Store => 1,
        Class::Load => 1 + u32::from(this.feeds(next)),
        Class::Divide => 18,
        Class::Jump | Class::Call | Class::IndirectJump => 2 + fetch,
        Class::Branch => {
            // It predicts the last backward branch that was taken, until that is not taken.
            let is_predicted = pipeline.predicted == Some(this.address);
            if is_taken && next.address <= this.address {
                pipeline.predicted = Some(this.address);
            } else if is_predicted {
                pipeline.predicted = None;
            }
            1 + u32::from(is_taken != is_predicted) + fetch
        }
        _ => return None,
    })
}

/// The CH32V003's core, as measured in jnk0le/random on GitHub. Its maker publishes no table.
fn qingke_v2(Step { this, next, .. }: Step<'_>, _: &mut Pipeline) -> Option<u32> {
    Some(match this.class {
        Class::Arithmetic => 1,
        Class::Load | Class::Store => 2,
        Class::Branch if !this.jumps_to(next) => 1,
        Class::Branch | Class::Jump | Class::Call | Class::IndirectJump => {
            3 + u32::from(next.straddles_words())
        }
        _ => return None,
    })
}
