//! Each architecture's start-up and counter. Under QEMU's `-icount`, ticks are proportional to instructions.

pub use arch::{start_counter, ticks_during};

#[cfg(target_arch = "arm")]
mod arch {
    use cortex_m::peripheral::{SYST, syst::SystClkSource};

    const LONGEST_COUNT: u32 = 0xFF_FFFF;
    const TRAP_UNALIGNED: u32 = 1 << 3;

    #[cortex_m_rt::entry]
    fn entry() -> ! {
        crate::main()
    }

    #[cortex_m_rt::exception]
    unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
        panic!("a hard fault at {:#x}", frame.pc())
    }

    pub fn start_counter() {
        // SAFETY: nothing else uses the core's peripherals.
        let mut core = unsafe { cortex_m::Peripherals::steal() };
        // QEMU runs the M0's build on an M3, which must then refuse what an M0 would.
        if cfg!(all(not(target_has_atomic = "ptr"), not(feature = "board"))) {
            // SAFETY: the build makes no unaligned access on purpose.
            unsafe { core.SCB.ccr.modify(|bits| bits | TRAP_UNALIGNED) };
        }
        core.SYST.set_clock_source(SystClkSource::Core);
        core.SYST.set_reload(LONGEST_COUNT);
        core.SYST.clear_current();
        core.SYST.enable_counter();
    }

    #[inline(never)]
    pub fn ticks_during(work: &mut dyn FnMut()) -> u32 {
        let start = SYST::get_current();
        work();
        start.wrapping_sub(SYST::get_current()) & LONGEST_COUNT
    }
}

#[cfg(target_arch = "riscv32")]
mod arch {
    #[riscv_rt::entry]
    fn entry() -> ! {
        crate::main()
    }

    pub fn start_counter() {}

    fn cycles() -> u32 {
        let cycles: u32;
        // SAFETY: it only reads the counter.
        unsafe { core::arch::asm!("csrr {}, mcycle", out(reg) cycles) };
        cycles
    }

    #[inline(never)]
    pub fn ticks_during(work: &mut dyn FnMut()) -> u32 {
        let start = cycles();
        work();
        cycles().wrapping_sub(start)
    }
}

#[cfg(target_arch = "aarch64")]
mod arch {
    use aarch64_rt::{InitialPagetable, entry, initial_pagetable};

    #[cfg(feature = "board")]
    compile_error!("an AArch64 board runs Linux: time it with `blitbench run`");

    /// A valid, shareable, accessed block of ordinary memory, on which unaligned accesses are allowed.
    const RAM_BLOCK: usize = 0x4000_0000 | 0x705;

    initial_pagetable!({
        let mut gigabytes = [0; 512];
        gigabytes[1] = RAM_BLOCK;
        InitialPagetable(gigabytes)
    });

    entry!(start);
    fn start(_: u64, _: u64, _: u64, _: u64) -> ! {
        crate::main()
    }

    pub fn start_counter() {}

    fn ticks() -> u64 {
        let ticks: u64;
        // SAFETY: it only reads the counter.
        unsafe { core::arch::asm!("mrs {}, cntvct_el0", out(reg) ticks) };
        ticks
    }

    #[inline(never)]
    pub fn ticks_during(work: &mut dyn FnMut()) -> u32 {
        let start = ticks();
        work();
        (ticks() - start) as u32
    }
}
