//! Sums up a call as a [`CallDigest`].

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use iced_x86::{Instruction, InstructionInfoFactory, Mnemonic, OpKind, Register};
use twox_hash::XxHash3_64;

use super::steps::{Step, steps_of};
use crate::call_digest::CallDigest;

/// Targets of jumps and addresses of constants are left out. So is the encoding, which padding changes.
fn hash_without_addresses(instruction: &Instruction, hasher: &mut XxHash3_64) {
    (instruction.mnemonic(), instruction.op_mask(), instruction.has_lock_prefix()).hash(hasher);
    for operand in 0..instruction.op_count() {
        match instruction.op_kind(operand) {
            OpKind::Register => instruction.op_register(operand).hash(hasher),
            OpKind::Memory
                if instruction.is_ip_rel_memory_operand()
                    || instruction.has_segment_prefix() && instruction.memory_segment() == Register::FS => {}
            OpKind::Memory => {
                (instruction.memory_base(), instruction.memory_index(), instruction.memory_index_scale())
                    .hash(hasher);
                (instruction.memory_size(), instruction.memory_displacement64()).hash(hasher);
            }
            _ => instruction.try_immediate(operand).ok().hash(hasher),
        }
    }
}

/// It is `None` for a vector, so the addresses of a gather are not seen.
fn value_of(register: Register, step: &Step) -> Option<u64> {
    use libc::*;
    const PLACES: [c_int; 16] = [
        REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9, REG_R10,
        REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
    ];
    match register {
        _ if register.is_segment_register() => Some(0),
        _ if register.is_gpr() => Some(step[PLACES[register.full_register().number()] as usize] as u64),
        _ => None,
    }
}

pub fn digest(most_steps: usize, work: &mut dyn FnMut()) -> Option<CallDigest> {
    let steps = steps_of(most_steps, work);
    let (mut hasher, mut lines, mut facts) =
        (XxHash3_64::new(), HashSet::new(), InstructionInfoFactory::new());
    // Padding counts towards the limit, so two digests that were cut short are compared on their first halves.
    let (is_whole, mut splits) = (steps.len() < most_steps, 0);
    let most_compared = if is_whole { usize::MAX } else { most_steps / 2 };
    for (step, instruction) in
        steps.iter().filter(|(_, instruction)| instruction.mnemonic() != Mnemonic::Nop).take(most_compared)
    {
        hash_without_addresses(instruction, &mut hasher);
        for access in facts.info(instruction).used_memory() {
            let Some(address) = access.virtual_address(0, |register, _, _| value_of(register, step)) else {
                continue;
            };
            lines.insert(address / 64);
            splits += usize::from(address % 64 + access.memory_size().size() as u64 > 64);
        }
    }
    let pages = lines.iter().map(|line| line / 64).collect::<HashSet<u64>>().len();
    (!steps.is_empty()).then(|| CallDigest {
        instructions: hasher.finish(),
        lines: lines.len(),
        pages,
        splits,
        is_whole,
    })
}
