use aarch64_rt::{InitialPagetable, entry, initial_pagetable};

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
pub fn ticks_during(work: &mut dyn FnMut()) -> Option<u32> {
    let start = ticks();
    work();
    (ticks() - start).try_into().ok()
}
