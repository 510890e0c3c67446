//! Any size, pitch and rectangle is an error, or a surface whose blits stay in its own pixels.
#![no_main]

use blit_kernels::{Fill, Rect, Rgb888, SurfaceMut, fade};

/// Mostly small, and sometimes near the top of its range.
fn spread((value, kind): (u8, u8)) -> u32 {
    match kind {
        0..=223 => value.into(),
        224..=239 => u32::MAX - u32::from(value),
        _ => u32::from(value) << 24,
    }
}

type Input = (u16, [(u8, u8); 6], usize, [bool; 2], (i32, i32));

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (length, sides, pitch, [is_flipped, has_small_pitch], shift) = input;
    let ([width, height, x, y, across, down], mut bytes) = (sides.map(spread), vec![0_u8; length.into()]);
    let pitch = if has_small_pitch { pitch % 1024 } else { pitch };
    let Ok(surface) = SurfaceMut::<Rgb888>::with_pitch(&mut bytes, width, height, pitch) else { return };
    let mut surface = if is_flipped { surface.flipped() } else { surface };
    surface.scroll(shift.0, shift.1);
    let Ok(mut part) = surface.sub(Rect::new(x, y, across, down)) else { return };
    for (_, mut band) in part.bands(3) {
        fade(&mut band, Fill::new(0xFF_FFFF, 255)).unwrap();
    }
    let painted = bytes.iter().filter(|&&byte| byte != 0).count() as u64;
    assert_eq!(painted, 3 * u64::from(across) * u64::from(down));
});
