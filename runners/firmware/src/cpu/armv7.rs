/// Each megabyte at its own address, as ordinary memory, on which unaligned accesses are allowed.
#[repr(align(16384))]
struct Sections([u32; 4096]);

static SECTIONS: Sections = {
    let mut sections = Sections([0; 4096]);
    let mut index = 0;
    while index < 4096 {
        sections.0[index] = (index as u32) << 20 | 0x1C0E;
        index += 1;
    }
    sections
};

extern "C" fn entry() -> ! {
    crate::main()
}

core::arch::global_asm!(
    ".section .text.start, \"ax\"",
    ".fpu neon",
    ".global start",
    "start:",
    "ldr sp, =stack_top",
    // Turn on the floating-point and vector unit.
    "mov r0, #0xF00000",
    "mcr p15, 0, r0, c1, c0, 2",
    "isb",
    "mov r0, #0x40000000",
    "vmsr fpexc, r0",
    // Name the table, allow its domain, and turn on translation.
    "ldr r0, ={sections}",
    "mcr p15, 0, r0, c2, c0, 0",
    "mov r0, #1",
    "mcr p15, 0, r0, c3, c0, 0",
    "mrc p15, 0, r0, c1, c0, 0",
    "orr r0, r0, #1",
    "mcr p15, 0, r0, c1, c0, 0",
    "isb",
    "b {entry}",
    sections = sym SECTIONS,
    entry = sym entry,
);

pub fn start_counter() {}

fn ticks() -> u64 {
    let (low, high): (u32, u32);
    // SAFETY: it only reads the virtual counter.
    unsafe { core::arch::asm!("mrrc p15, 1, {}, {}, c14", out(reg) low, out(reg) high) };
    u64::from(high) << 32 | u64::from(low)
}

#[inline(never)]
pub fn ticks_during(work: &mut dyn FnMut()) -> Option<u32> {
    let start = ticks();
    work();
    (ticks() - start).try_into().ok()
}
