//! Records each instruction of a call, with the registers before it.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{mem, ptr};

use iced_x86::{Decoder, DecoderOptions, Instruction};
use libc::{c_int, c_void};

/// With it set, the CPU raises SIGTRAP after each instruction.
const TRAP_FLAG: i64 = 1 << 8;
const LONGEST_INSTRUCTION: usize = 15;

/// The registers before an instruction.
pub type Step = [i64; 23];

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

/// There are none where the CPU does not trap, as under some emulators.
pub fn steps_of(most_steps: usize, work: &mut dyn FnMut()) -> Vec<(Step, Instruction)> {
    let mut decoded = HashMap::new();
    let with_instruction = |step: Step| {
        let address = step[libc::REG_RIP as usize] as u64;
        (step, *decoded.entry(address).or_insert_with(|| decode(address)))
    };
    record(most_steps, work).into_iter().map(with_instruction).collect()
}
