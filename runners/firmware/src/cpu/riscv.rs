#[riscv_rt::entry]
fn entry() -> ! {
    crate::main()
}

/// Espressif's `mpccr`, or else `mcycle`.
const COUNTER: u32 = if cfg!(feature = "esp32-c") { 0x7E2 } else { 0xB00 };

pub fn start_counter() {
    // SAFETY: these registers only say what the counter counts.
    unsafe {
        if cfg!(feature = "esp32-c") {
            // `mpcer` picks cycles, and `mpcmr` starts it.
            core::arch::asm!("csrwi 0x7E0, 1", "csrwi 0x7E1, 1");
        } else {
            // The RP2350 resets with `mcycle` stopped by `mcountinhibit`.
            core::arch::asm!("csrci 0x320, 1");
        }
    }
}

#[inline(never)]
pub fn ticks_during(work: &mut dyn FnMut()) -> Option<u32> {
    let cycles: i32;
    // SAFETY: it only sets the counter.
    unsafe { core::arch::asm!("csrw {}, zero", const COUNTER) };
    work();
    // SAFETY: it only reads the counter.
    unsafe { core::arch::asm!("csrr {}, {}", out(reg) cycles, const COUNTER) };
    // The longest job takes a hundredth of the range, so half of it is a fault.
    cycles.try_into().ok()
}
