#[cfg(feature = "board")]
use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

const LONGEST_COUNT: u32 = 0xFF_FFFF;
const TRAP_UNALIGNED: u32 = 1 << 3;
/// The part numbers of the Cortex-M7, M55 and M85.
#[cfg(all(feature = "board", target_has_atomic = "ptr"))]
const CORES_WITH_CACHES: [u32; 3] = [0xC27, 0xD22, 0xD23];
/// `CCR.LOB` and `CCR.BP` of the M55 and M85.
#[cfg(all(feature = "board", target_has_atomic = "ptr"))]
const LOOP_CACHE_AND_PREDICTION: u32 = 3 << 18;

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
    // These cores reset with their caches off, and no program would leave them so.
    #[cfg(all(feature = "board", target_has_atomic = "ptr"))]
    if CORES_WITH_CACHES.contains(&(core.CPUID.base.read() >> 4 & 0xFFF)) {
        core.SCB.enable_icache();
        core.SCB.enable_dcache(&mut core.CPUID);
    }
    #[cfg(all(feature = "board", target_has_atomic = "ptr"))]
    if CORES_WITH_CACHES[1..].contains(&(core.CPUID.base.read() >> 4 & 0xFFF)) {
        // SAFETY: these bits only make code faster.
        unsafe { core.SCB.ccr.modify(|bits| bits | LOOP_CACHE_AND_PREDICTION) };
    }
    core.SYST.set_clock_source(SystClkSource::Core);
    core.SYST.set_reload(LONGEST_COUNT);
    core.SYST.clear_current();
    core.SYST.enable_counter();
}

/// SysTick has 24 bits, which one large blit of a trace would pass. The emulated boards have a counter of 32.
#[cfg(not(feature = "board"))]
#[inline(never)]
pub fn ticks_during(work: &mut dyn FnMut()) -> Option<u32> {
    unsafe extern "C" {
        /// `cores.sh` gives it its address.
        static emulated_counter: u32;
    }
    // SAFETY: reading the register changes nothing.
    let ticks = || unsafe { (&raw const emulated_counter).read_volatile() };
    let start = ticks();
    work();
    Some(ticks().wrapping_sub(start))
}

#[cfg(feature = "board")]
#[inline(never)]
pub fn ticks_during(work: &mut dyn FnMut()) -> Option<u32> {
    // SAFETY: nothing else uses the timer.
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    // That starts a whole period, and clears the flag that its end sets.
    timer.clear_current();
    let start = SYST::get_current();
    work();
    let ticks = start.wrapping_sub(SYST::get_current()) & LONGEST_COUNT;
    (!timer.has_wrapped()).then_some(ticks)
}
