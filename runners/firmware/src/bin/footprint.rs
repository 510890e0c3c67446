//! One `lerp` in a program of its own, with everything about it hidden from the optimiser. It prints the
//! stack that the call used. Built with `BLIT_EMPTY` set, it leaves the call out, to show the flash that it adds.
#![no_std]
#![no_main]

use core::hint::black_box;

use blit_kernels::{Error, Lerp, Rgb565, Surface, SurfaceMut, blend};
use semihosting::{println, process};

const PAINT: u32 = 0xA5A5_A5A5;
const PAINTED_WORDS: usize = 256;

#[inline(never)]
fn one_lerp(dst: &mut [u8], src: &[u8], side: u32, alpha: u8) -> Result<(), Error> {
    if option_env!("BLIT_EMPTY").is_some() {
        return black_box(Ok(()));
    }
    blend(&mut SurfaceMut::<Rgb565>::new(dst, side, side)?, &Surface::new(src, side, side)?, Lerp::new(alpha))
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut dst, src) = ([0_u8; 64], [255_u8; 64]);
    let top = cortex_m::register::msp::read() as *mut u32;
    // SAFETY: the words below the stack pointer are unused, and no interrupt can come.
    let word = |depth: usize| unsafe { top.sub(depth) };
    // SAFETY: as above.
    (1..=PAINTED_WORDS).for_each(|depth| unsafe { word(depth).write_volatile(PAINT) });
    // These offsets and alphas reach every path.
    let mut all_ran = true;
    for turn in 0..48 {
        let alpha = [0, 102, 255][turn / 16];
        all_ran &= one_lerp(
            black_box(&mut dst[turn % 4..]),
            black_box(&src[turn / 4 % 4..]),
            black_box(5),
            black_box(alpha),
        )
        .is_ok();
    }
    // SAFETY: as above.
    let deepest = (1..=PAINTED_WORDS).rfind(|&depth| unsafe { word(depth).read_volatile() } != PAINT);
    println!("{}", 4 * deepest.unwrap_or(0));
    process::exit(i32::from(!all_ran))
}
