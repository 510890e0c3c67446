//! Walks the table of fast paths, and holds each row to the general path.

use blit_kernels::*;
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::{Alphas, Picture, Rows};
use blit_paint::Input;
use blit_paint::needs::{self, Links, Needs};
use blit_paint::paths::Paths;
use rand::RngExt;

use crate::support::generator;

const SIZE: (u32, u32) = (71, 5);

struct Everything<const HAS_FAST_PATHS: bool>;

impl<const HAS_FAST_PATHS: bool> Links for Everything<HAS_FAST_PATHS> {
    const NEEDS: Needs = Needs::MAX;
    const HAS_FAST_PATHS: bool = HAS_FAST_PATHS;
}

fn drawn<L: Links, D: Blendable>(
    source: Option<PixelFormat>,
    mode: Mode,
    effects: Needs,
    seed: u64,
) -> Vec<u8> {
    let mut random = generator(seed);
    let mut noise = || {
        (0..4 * SIZE.0 * SIZE.1)
            .map(|_| [0, 255, random.random()][random.random_range(0..5_usize).min(2)])
            .collect()
    };
    let [mut pixels, alphas, mut out]: [Vec<u8>; 3] = [noise(), noise(), noise()];
    pixels[..40].fill(0);
    let mut level = || [1, 254, random.random_range(1..255)][seed as usize % 3];
    let mut paint = Paint::new().mode(mode).colour([level(), 100, 7]);
    for (need, with_effect) in [
        (needs::KEY, &(|paint: Paint<Mode>, _| paint.keyed(0)) as &dyn Fn(Paint<Mode>, u8) -> Paint<Mode>),
        (needs::OPACITY, &|paint, level| paint.opacity(level)),
        (needs::MODULATE, &|paint, level| paint.modulate([level, 180, 33])),
        (needs::RECOLOUR, &|paint, level| paint.recolour([250, 9, 130], level + 1)),
    ] {
        paint = if effects & need == 0 { paint } else { with_effect(paint, level()) };
    }
    let surface = source.map(|format| AnySurface::new(format, &pixels, SIZE.0, SIZE.1).unwrap());
    let mut picture = surface.map_or(Picture::blank(SIZE), |surface| Picture::new(&surface));
    if effects & needs::ALPHAS != 0 {
        picture = picture.with_alphas(Alphas::new(&Surface::new(&alphas, SIZE.0, SIZE.1).unwrap())).unwrap();
    }
    let input = source.map_or(Input::Solid([200, level(), 60]), Input::Pixels);
    let mut screen = SurfaceMut::<D>::new(&mut out, SIZE.0, SIZE.1).unwrap();
    paint.draw::<L, D, _>(input, &picture, Blit::new(&mut Rows::new(&mut screen), Fastest)).unwrap();
    out
}

/// Returns how many draws each row was given. One that has a further effect reaches the row through a stage.
fn walk<D: Blendable>() -> Vec<usize> {
    let formats = PixelFormat::ALL.iter().map(|&format| (Some(format), needs::of_format(format)));
    let sources: Vec<(Option<PixelFormat>, Needs)> = formats.chain([(None, needs::SOLID)]).collect();
    let check_row = |accepts: Needs, requires: Needs| {
        let mut draws = 0;
        for &(source, _) in sources.iter().filter(|source| source.1 & accepts != 0) {
            for &mode in Mode::ALL.iter().filter(|&&mode| needs::of_mode(mode) & accepts != 0) {
                let takes_key = source.is_some_and(|format| format != A8::ID);
                let choices =
                    (0..32).map(|bits| bits * needs::KEY).filter(|effects| effects & requires == requires);
                for effects in choices.filter(|effects| takes_key || effects & needs::KEY == 0) {
                    draws += 1;
                    let fast = drawn::<Everything<true>, D>(source, mode, effects, draws);
                    let general = drawn::<Everything<false>, D>(source, mode, effects, draws);
                    assert!(
                        fast == general,
                        "{mode} from {source:?} on {}, with the effects {effects:#X}",
                        D::ID
                    );
                }
            }
        }
        draws as usize
    };
    Paths::<Everything<true>, D, Fastest>::FAST
        .iter()
        .map(|row| check_row(row.accepts, row.requires))
        .collect()
}

#[test]
fn each_fast_path_gives_the_bits_of_the_general_one() {
    assert!(!walk::<Rgb565Be>().contains(&0), "a 565 screen has every row");
    for draws in
        [walk::<Rgb555>(), walk::<Bgr888>(), walk::<Xrgb8888>(), walk::<Argb8888>(), walk::<Abgr8888Premul>()]
    {
        assert!(draws.iter().sum::<usize>() > 100);
    }
}

#[test]
fn spare_bits_stay_under_a_premultiplied_source() {
    assert_eq!(
        crate::support::blended::<Argb8888Premul, Xrgb8888>(Paint::new(), 0x8040_0000, 0x10_2030),
        0x48_1018
    );
}

#[test]
fn a_plane_of_alphas_scales_those_of_any_source() {
    fn through<S: Drawable>(pixel: u32) -> u32 {
        let (pixel, mut layer) = (pixel.to_le_bytes(), [0_u8; 4]);
        let image = MaskedImage::new(
            Surface::<S>::new(&pixel, 1, 1).unwrap(),
            Surface::new(&[128_u8], 1, 1).unwrap(),
        )
        .unwrap();
        draw(&mut SurfaceMut::<Argb8888Premul>::new(&mut layer, 1, 1).unwrap(), &image, (0, 0), Paint::new())
            .unwrap();
        u32::from_le_bytes(layer)
    }
    assert_eq!([through::<Argb8888>(0x80FF_0000), through::<Argb8888Premul>(0x8080_0000)], [0x4040_0000; 2]);
}
