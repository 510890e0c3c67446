//! Each test is a kind of fault that another blitter shipped. The harness's checks cover vector and
//! scalar code that differ, and its comparison tests cover unchanged code reported as slower.

use blit_kernels::*;

use crate::support::{WIDTHS, backends, blended, faded, pixels_of};

#[test]
fn alpha_255_is_opaque_and_0_is_clear() {
    assert_eq!(blended::<Rgb888, Rgb888>(Lerp::new(255), 0xFF_FFFF, 0), 0xFF_FFFF);
    assert_eq!(blended::<Rgb888, Rgb888>(Lerp::new(0), 0xFF_FFFF, 0), 0);
}

#[test]
fn a_half_mix_does_not_darken() {
    assert_eq!(blended::<Rgb565, Rgb565>(Average, 0xFFFF, 0xFFFF), 0xFFFF);
}

#[test]
fn a_repeated_fade_reaches_black() {
    fn after_255_steps<F: Blendable>() -> u32 {
        (0..255).fold(F::rgb(255, 255, 255), |pixel, _| faded::<F>(StepDown::new(1), pixel))
    }
    let ends = [
        after_255_steps::<Rgb565>(),
        after_255_steps::<Rgb555>(),
        after_255_steps::<Rgb565Be>(),
        after_255_steps::<Rgb888>(),
        after_255_steps::<Bgr888>(),
        after_255_steps::<Xrgb8888>(),
        after_255_steps::<Xbgr8888>(),
    ];
    assert_eq!(ends, [0; 7]);
}

#[test]
fn widening_reaches_full_brightness() {
    assert_eq!(blended::<Rgb565, Rgb888>(Convert::new(), 0xF800, 0), 0xFF_0000);
}

#[test]
fn the_key_ignores_alpha() {
    let sprite = CopyPixels.keyed(0x00FF_00FF);
    assert_eq!(blended::<Argb8888, Argb8888>(sprite, 0xFFFF_00FF, 7), 7);
    assert_eq!(blended::<Argb8888, Argb8888>(sprite, 0xFFFF_00FE, 7), 0xFFFF_00FE);
}

/// Fades white rows to `0x7F` in a buffer with no padding after the last, and checks every byte.
fn check_padded_fade(width: u32, height: u32, pitch: usize) {
    let row_bytes = 4 * width as usize;
    for backend in backends() {
        let mut bytes = vec![0xFF_u8; (height as usize - 1) * pitch + row_bytes];
        let mut frame = SurfaceMut::<Xrgb8888>::with_pitch(&mut bytes, width, height, pitch).unwrap();
        fade(&mut frame, Scale::new(128).on(backend)).unwrap();
        for (at, byte) in bytes.into_iter().enumerate() {
            let is_colour = at % pitch < row_bytes && at % pitch % 4 < 3;
            assert_eq!(byte, if is_colour { 0x7F } else { 0xFF }, "byte {at} on {backend}");
        }
    }
}

#[test]
fn a_pitch_need_not_be_whole_pixels() {
    for width in [2, 17, 133] {
        check_padded_fade(width, 5, 4 * width as usize + 2);
    }
}

#[test]
fn the_tail_does_not_overrun() {
    for width in WIDTHS {
        check_padded_fade(width, 2, 4 * (width as usize + 3));
    }
}

#[test]
fn scrolling_does_not_smear() {
    for width in WIDTHS {
        let rows = |values: [u16; 4]| values.map(|value| vec![value; width as usize]).concat();
        let mut pixels = rows([1, 2, 3, 4]);
        SurfaceMut::<Rgb565>::new(&mut pixels, width, 4).unwrap().scroll(0, 1);
        assert_eq!(pixels, rows([1, 1, 2, 3]));
    }
}

/// A row of zeros after drawing 1, 2, 3 and so on at a position.
fn drawn(width: u32, at: (i32, i32), backend: Backend) -> Vec<u32> {
    let (sprite, mut screen): (Vec<u16>, _) =
        ((1..=width as u16).map(u16::to_le).collect(), vec![0_u16; width as usize]);
    let mut screen = SurfaceMut::<Rgb565>::new(&mut screen, width, 1).unwrap();
    draw(&mut screen, &Surface::new(&sprite, width, 1).unwrap(), at, CopyPixels.on(backend)).unwrap();
    pixels_of(&screen.as_surface())
}

#[test]
fn a_negative_position_takes_the_right_source_pixels() {
    for backend in backends() {
        assert_eq!(drawn(3, (-1, 0), backend), [2, 3, 0]);
        assert_eq!(drawn(133, (-1, 0), backend), (2..=133).chain([0]).collect::<Vec<u32>>());
    }
}

#[test]
fn an_extreme_position_draws_nothing() {
    for backend in backends() {
        for at in [(i32::MIN, 0), (i32::MAX, 0), (0, i32::MIN), (0, i32::MAX), (i32::MIN, i32::MAX)] {
            assert_eq!(drawn(133, at, backend), [0; 133]);
        }
    }
}

#[test]
fn swapped_bytes_are_not_blended_as_native() {
    for (backend, width) in backends().flat_map(|backend| WIDTHS.map(|width| (backend, width))) {
        let mut bytes = [0xF8_u8, 0x00].repeat(width as usize);
        fade(&mut SurfaceMut::<Rgb565Be>::new(&mut bytes, width, 1).unwrap(), Scale::new(128).on(backend))
            .unwrap();
        assert_eq!(bytes, [0x78, 0x00].repeat(width as usize));
    }
}
