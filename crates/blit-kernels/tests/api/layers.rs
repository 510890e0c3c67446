//! Destinations that have alpha, against the real-valued formulas.

use blit_kernels::*;
use rand::Rng;

use crate::support::{blended, bytes_of, faded, generator, pixels_of};

#[test]
fn a_sprite_shows_on_a_clear_layer() {
    assert_eq!(blended::<Argb8888, Argb8888>(Over::new(255), 0x60F0_C828, 0), 0x60F0_C828);
    assert_eq!(blended::<Argb8888, Argb8888>(Paint::new(), 0x60F0_C828, 0), 0x60F0_C828);
    assert_eq!(blended::<Argb8888, Argb8888>(Add, 0x80FF_FFFF, 0xFFC8_8028), 0xFFFF_FFA8);
}

#[test]
fn a_clear_pixel_lends_no_colour_to_a_blend() {
    let (clear_green, blue) = (0x0000_FF00, 0xFF00_00FF);
    assert_eq!(blended::<Argb8888, Argb8888>(Lerp::new(128), clear_green, blue), 0x7F00_00FF);
    assert_eq!(blended::<Argb8888, Argb8888>(Lerp::new(128), clear_green, 0xFFC8_0000), 0x7FC8_0000);
    assert_eq!(blended::<Argb8888, Argb8888>(Average, clear_green, blue), 0x7F00_00FF);
    assert_eq!(blended::<Argb8888, Argb8888>(Shadow::new(0xFF_00FF, 0), clear_green, blue), blue);
}

#[test]
fn a_blend_of_equal_alphas_loses_no_precision() {
    let on_a_screen = blended::<Xrgb8888, Xrgb8888>(Lerp::new(77), 0x12_C856, 0xF0_0A99);
    for alpha in [0, 1, 3, 255].map(|alpha: u32| alpha << 24) {
        assert_eq!(
            blended::<Argb8888, Argb8888>(Lerp::new(77), alpha | 0x12_C856, alpha | 0xF0_0A99),
            alpha | on_a_screen
        );
        assert_eq!(
            blended::<Argb8888, Argb8888>(Halve, alpha | 0x12_C856, alpha | 0x12_C856),
            alpha | 0x12_C856
        );
    }
}

#[test]
fn a_fade_changes_the_straight_colour_and_keeps_the_alpha() {
    assert_eq!(faded::<Argb8888>(Dim::new(128), 0x40FF_0080), 0x4080_0040);
    assert_eq!(faded::<Argb8888Premul>(StepUp::new(255), 0x4010_2000), 0x4040_4040);
    assert_eq!(faded::<Argb8888Premul>(StepDown::new(51), 0x3333_3333), 0x3329_2929);
    let (picture, mut out) = (bytes_of::<Argb8888>(&[0x40FF_0080]), [0_u8; 4]);
    let picture = Surface::<Argb8888>::new(&picture, 1, 1).unwrap();
    for transition in [Transition::fade_to_black::<Lerp>(picture), Transition::fade_to_black::<Fill>(picture)]
    {
        transition.draw_frame(&mut SurfaceMut::new(&mut out, 1, 1).unwrap(), 31).unwrap();
        assert_eq!(out, [0, 0, 0, 0x40]);
    }
}

#[test]
fn a_layer_can_be_faded_out_and_cleared() {
    assert_eq!(faded::<Argb8888>(DimAlpha::new(128), 0xFF10_2030), 0x8010_2030);
    assert_eq!(faded::<Argb8888Premul>(DimAlpha::new(128), 0xFF10_2030), 0x8008_1018);
    let mut pixels = [u32::MAX; 4];
    SurfaceMut::<Argb8888>::new(&mut pixels, 2, 2).unwrap().sub(Rect::new(1, 0, 1, 2)).unwrap().clear();
    assert_eq!(pixels, [u32::MAX, 0, u32::MAX, 0]);
}

/// Each colour times alpha, and alpha, from 0 to 1.
fn shares(pixel: u32, format: PixelFormat) -> ([f64; 3], f64) {
    let [blue, green, red, top] = pixel.to_le_bytes().map(|byte| f64::from(byte) / 255.0);
    let alpha = if format.has_alpha() { top } else { 1.0 };
    ([blue, green, red].map(|colour| if format.is_premultiplied() { colour } else { colour * alpha }), alpha)
}

/// One channel times alpha, from inputs that are multiplied by theirs.
fn real_result(mode: Mode, (source, alpha): (f64, f64), (old, old_alpha): (f64, f64)) -> (f64, f64) {
    let (s, d) = (source / alpha.max(1e-9), old / old_alpha.max(1e-9));
    let blended = match mode {
        Mode::Add => return ((source + old).min(1.0), (alpha + old_alpha).min(1.0)),
        Mode::Subtract => return ((old - source).max(0.0), old_alpha),
        Mode::Multiply => s * d,
        Mode::Screen => s + d - s * d,
        Mode::Darken => s.min(d),
        Mode::Lighten => s.max(d),
        Mode::Difference => (s - d).abs(),
        _ => s,
    };
    let colour = (1.0 - old_alpha) * source + alpha * old_alpha * blended + (1.0 - alpha) * old;
    (colour, alpha + old_alpha - alpha * old_alpha)
}

/// Valid pixels, of which many are nearly clear or nearly opaque.
fn random_pixels<F: Format>(seed: u64) -> Vec<u32> {
    let mut generator = generator(seed);
    let pixel = |index: usize| {
        let [blue, green, red, top] = generator.next_u32().to_le_bytes();
        let alpha = [top, top % 8, 255 - top % 8][index / seed as usize % 3];
        let stored = |colour: u8| {
            if F::ID.is_premultiplied() { (u32::from(colour) * u32::from(alpha) / 255) as u8 } else { colour }
        };
        u32::from_le_bytes([stored(blue), stored(green), stored(red), alpha])
    };
    (0..20_000).map(pixel).collect()
}

fn is_within_two_steps<S: Paintable, D: Blendable>() {
    let (sources, destinations) = (random_pixels::<S>(1), random_pixels::<D>(3));
    let source_bytes = bytes_of::<S>(&sources);
    for (&mode, opacity) in Mode::ALL.iter().flat_map(|mode| [(mode, 255), (mode, 180)]) {
        let (mut bytes, width) = (bytes_of::<D>(&destinations), sources.len() as u32);
        let mut layer = SurfaceMut::<D>::new(&mut bytes, width, 1).unwrap();
        let sprite = Surface::<S>::new(&source_bytes, width, 1).unwrap();
        blend(&mut layer, &sprite, Paint::new().mode(mode).opacity(opacity)).unwrap();
        for ((&s, &d), result) in sources.iter().zip(&destinations).zip(pixels_of(&layer.as_surface())) {
            let ((source, alpha), (old, old_alpha), (new, new_alpha)) =
                (shares(s, S::ID), shares(d, D::ID), shares(result, D::ID));
            let share = f64::from(opacity) / 255.0;
            for channel in 0..3 {
                let real =
                    real_result(mode, (source[channel] * share, alpha * share), (old[channel], old_alpha));
                let steps = 255.0 * (real.0 - new[channel]).abs().max((real.1 - new_alpha).abs());
                assert!(
                    steps <= 2.0,
                    "{mode} of {s:08X} at {opacity} on {d:08X} of {} is {steps} steps off",
                    D::ID
                );
            }
        }
    }
}

#[test]
fn every_mode_is_within_two_steps_of_the_real_result() {
    is_within_two_steps::<Argb8888, Argb8888>();
    is_within_two_steps::<Argb8888, Argb8888Premul>();
    is_within_two_steps::<Argb8888Premul, Argb8888>();
    is_within_two_steps::<Argb8888Premul, Argb8888Premul>();
    is_within_two_steps::<Argb8888Premul, Xrgb8888>();
}

#[test]
fn an_opaque_layer_gets_a_screens_colours() {
    for (&mode, (s, d)) in Mode::ALL
        .iter()
        .cycle()
        .zip(random_pixels::<Argb8888>(1).into_iter().zip(random_pixels::<Argb8888>(2)))
        .take(80)
    {
        let (paint, d) = (Paint::new().mode(mode), d | 0xFF00_0000);
        let on_a_screen = blended::<Argb8888, Xrgb8888>(paint, s, d);
        assert_eq!(blended::<Argb8888, Argb8888>(paint, s, d), on_a_screen, "{mode}");
        assert_eq!(blended::<Argb8888, Argb8888Premul>(paint, s, d), on_a_screen, "{mode}");
    }
}
