//! Steps through one call, to tell code that has changed from code that has only moved.

use serde::{Deserialize, Serialize};

/// What a call did, with every address left out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trace {
    /// A digest of the instructions, in the order in which they ran.
    instructions: u64,
    /// How many cache lines and pages they touched. The same instructions may read a larger table.
    lines: usize,
    pages: usize,
    /// How many accesses crossed from one cache line into the next. Version 0.1 did not count them.
    #[serde(default)]
    splits: Option<usize>,
    /// Whether it followed the call to its end.
    #[serde(default)]
    pub is_whole: bool,
}

impl Trace {
    /// Where data lies decides whether it crosses into one more line or page, so those may differ a little.
    pub fn is_like(self, old: Self) -> bool {
        let has_not_grown = |new: usize, old: usize| new <= old + old / 16 + 8;
        self.instructions == old.instructions
            && has_not_grown(self.lines, old.lines)
            && has_not_grown(self.pages, old.pages)
            && self.splits.zip(old.splits).is_none_or(|(new, old)| has_not_grown(new, old))
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub use stepping::trace;

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
pub fn trace(_most_steps: usize, _work: &mut dyn FnMut()) -> Option<Trace> {
    None
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod stepping {
    use std::cell::Cell;
    use std::collections::HashSet;
    use std::hash::{Hash, Hasher};
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::{mem, ptr};

    use iced_x86::{
        Decoder, DecoderOptions, Instruction, InstructionInfoFactory, Mnemonic, OpKind, Register,
    };
    use libc::{c_int, c_void};
    use twox_hash::XxHash3_64;

    use super::Trace;

    /// With it set, the CPU raises SIGTRAP after each instruction.
    const TRAP_FLAG: i64 = 1 << 8;
    const LONGEST_INSTRUCTION: usize = 15;

    /// The registers before an instruction.
    type Step = [i64; 23];

    thread_local!(static STEPS: Cell<*mut Vec<Step>> = const { Cell::new(ptr::null_mut()) });

    extern "C" fn on_trap(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
        // SAFETY: the system gave the context. `record` keeps the list alive, and it never grows, so nothing allocates.
        let (registers, steps) =
            unsafe { (&mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs, STEPS.get().as_mut()) };
        match steps {
            Some(steps) if steps.len() < steps.capacity() => steps.push(*registers),
            _ => registers[libc::REG_EFL as usize] &= !TRAP_FLAG,
        }
    }

    fn record(most_steps: usize, work: &mut dyn FnMut()) -> Vec<Step> {
        let mut steps = Vec::with_capacity(most_steps);
        STEPS.set(&raw mut steps);
        let outcome;
        // SAFETY: zeros are a valid `sigaction`, and the handler has the signature for these flags. It clears the
        // trap flag at the first step after the list is taken away, which is before the earlier handler comes back.
        unsafe {
            let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = mem::zeroed();
            action.sa_sigaction = on_trap as *const () as libc::sighandler_t;
            action.sa_flags = libc::SA_SIGINFO;
            libc::sigaction(libc::SIGTRAP, &action, &mut earlier);
            std::arch::asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG);
            outcome = catch_unwind(AssertUnwindSafe(work));
            STEPS.set(ptr::null_mut());
            libc::sigaction(libc::SIGTRAP, &earlier, ptr::null_mut());
        }
        outcome.map_or_else(|panic| resume_unwind(panic), |()| steps)
    }

    /// Reads a byte more at a time, since the page after an instruction may not be mapped.
    fn decode(address: u64) -> Instruction {
        let with_length = |length: usize| {
            // SAFETY: the CPU has run this instruction, and no shorter read held all of it.
            let bytes = unsafe { std::slice::from_raw_parts(address as *const u8, length) };
            Decoder::with_ip(64, bytes, address, DecoderOptions::NONE).decode()
        };
        (1..=LONGEST_INSTRUCTION).map(with_length).find(|found| !found.is_invalid()).unwrap_or_default()
    }

    /// Targets of jumps and addresses of constants are left out. So is the encoding, which padding changes.
    fn hash_without_addresses(instruction: &Instruction, hasher: &mut XxHash3_64) {
        (instruction.mnemonic(), instruction.op_mask(), instruction.has_lock_prefix()).hash(hasher);
        for operand in 0..instruction.op_count() {
            match instruction.op_kind(operand) {
                OpKind::Register => instruction.op_register(operand).hash(hasher),
                OpKind::Memory
                    if instruction.is_ip_rel_memory_operand()
                        || instruction.has_segment_prefix()
                            && instruction.memory_segment() == Register::FS => {}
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

    /// It is `None` where the CPU does not trap, as under some emulators.
    pub fn trace(most_steps: usize, work: &mut dyn FnMut()) -> Option<Trace> {
        let steps = record(most_steps, work);
        let (mut hasher, mut lines, mut facts) =
            (XxHash3_64::new(), HashSet::new(), InstructionInfoFactory::new());
        let mut decoded = std::collections::HashMap::new();
        // Padding counts towards the limit, so two traces that were cut short are compared on their first halves.
        let (is_whole, mut splits) = (steps.len() < most_steps, 0);
        let most_compared = if is_whole { usize::MAX } else { most_steps / 2 };
        let instructions = steps.iter().map(|step| {
            let address = step[libc::REG_RIP as usize] as u64;
            (step, *decoded.entry(address).or_insert_with(|| decode(address)))
        });
        for (step, instruction) in instructions
            .filter(|(_, instruction)| instruction.mnemonic() != Mnemonic::Nop)
            .take(most_compared)
        {
            hash_without_addresses(&instruction, &mut hasher);
            for access in facts.info(&instruction).used_memory() {
                let Some(address) = access.virtual_address(0, |register, _, _| value_of(register, step))
                else {
                    continue;
                };
                lines.insert(address / 64);
                splits += usize::from(address % 64 + access.memory_size().size() as u64 > 64);
            }
        }
        let pages = lines.iter().map(|line| line / 64).collect::<HashSet<u64>>().len();
        (!steps.is_empty()).then(|| Trace {
            instructions: hasher.finish(),
            lines: lines.len(),
            pages,
            splits: Some(splits),
            is_whole,
        })
    }
}
