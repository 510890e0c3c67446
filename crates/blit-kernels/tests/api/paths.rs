//! Holds a paint's table to what it lists, and each short cut to the general rows.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use blit_kernels::*;
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::{Alphas, Rows};
use blit_lanes::staging::Picture;
use blit_paint::Input;
use blit_paint::needs::{self, Draw, Needs, of_format, of_mode};
use blit_paint::paths::Paths;
use blit_paint::stages::Stages;
use blit_paint::table::Table;
use rand::RngExt;

use crate::support::generator;

const SIZE: (u32, u32) = (71, 5);
const LENGTH: usize = 4 * (SIZE.0 * SIZE.1) as usize;

/// Two bytes in five are 0 or 255.
static NOISE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut random = generator(0);
    (0..1 << 16).map(|_| [0, 255, random.random()][random.random_range(0..5_usize).min(2)]).collect()
});

/// Every draw that can reach a table. A paint applies effects to one colour itself, and makes coverage of a solid
/// colour with alphas.
fn draws() -> impl Iterator<Item = Draw> {
    let sources = PixelFormat::ALL.iter().copied().map(Some).chain([None]);
    let all = sources.flat_map(|source| {
        Mode::ALL
            .iter()
            .flat_map(move |&mode| (0..=needs::EFFECTS).map(move |effects| Draw { source, mode, effects }))
    });
    all.filter(|draw| match draw.source {
        None => draw.effects & !(needs::OPACITY | needs::MOVES) == 0,
        Some(A8::ID) => draw.effects & !(needs::OPACITY | needs::MOVES | needs::ALPHAS) == 0,
        Some(_) => true,
    })
}

fn drawn<D: Blendable>(table: &Table, Draw { source, mode, effects }: Draw, seed: u64) -> Vec<u8> {
    let mut random = generator(seed);
    let start = random.random_range(0..NOISE.len() - 3 * LENGTH);
    let [mut pixels, alphas, mut out] =
        [0, 1, 2].map(|index| NOISE[start + index * LENGTH..][..LENGTH].to_vec());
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
    picture.fit(paint.mirrored_if(effects & needs::MOVES != 0).geometry(), SIZE).unwrap();
    let palette: Vec<u32> = (0..200).map(|index: u32| index.wrapping_mul(0x9E37_79B1)).collect();
    let input = match source {
        None => Input::Solid([200, level(), 60]),
        Some(Index8::ID) => Input::Indices(&palette),
        Some(format) => Input::Pixels(format),
    };
    let mut screen = SurfaceMut::<D>::new(&mut out, SIZE.0, SIZE.1).unwrap();
    paint.draw(table, (input, &picture), Blit::new(&mut Rows::new(&mut screen), Fastest)).unwrap();
    out
}

fn short_cuts_give_the_general_bits<D: Blendable>() {
    let (mut paths, mut stages) = (Paths::<D, Fastest>::ALL.concat(), Stages::<D, Fastest>::ALL.concat());
    paths.retain(|path| !path.is_short_cut);
    stages.retain(|stage| !stage.is_short_cut);
    let general = Table::of_rows(&[&paths], &[&stages], Needs::ALL);
    let whole = Table::listing::<D, Fastest>(Needs::ALL);
    for (draw, seed) in draws().zip(0..) {
        assert!(drawn::<D>(&whole, draw, seed) == drawn::<D>(&general, draw, seed), "{draw:?} on {}", D::ID);
    }
}

fn each_row_is_chosen<D: Blendable>() {
    let table = Table::listing::<D, Fastest>(Needs::ALL);
    let plans: Vec<_> = draws().map(|draw| table.plan(draw).unwrap()).collect();
    let paths: BTreeSet<usize> = plans.iter().filter_map(|plan| plan.path).collect();
    let idle: Vec<usize> =
        (0..table.paths.iter().flatten().count()).filter(|place| !paths.contains(place)).collect();
    assert_eq!(idle, [0; 0], "paths on {}", D::ID);
    for (place, stage) in table.stages.iter().flatten().enumerate() {
        let mut chosen = plans.iter().flat_map(|plan| plan.stages.iter().flatten());
        assert!(chosen.any(|&chosen| std::ptr::eq(chosen, stage)), "stage {place} on {}", D::ID);
    }
}

/// A longer list only adds rows, and the general rows of each draw are among them.
fn the_shortest_list_for_a_draw_is_enough<D: Blendable>() {
    for draw in draws() {
        let sources = draw.source.map_or(needs::SOLID, of_format);
        let listed = Needs { sources, modes: of_mode(draw.mode), effects: draw.effects };
        assert!(Table::listing::<D, Fastest>(listed).plan(draw).is_some(), "{draw:?} on {}", D::ID);
    }
}

fn on_each_kind_of_destination<D: Blendable>() {
    each_row_is_chosen::<D>();
    the_shortest_list_for_a_draw_is_enough::<D>();
    short_cuts_give_the_general_bits::<D>();
}

#[test]
fn the_tables_of_screens_are_whole_and_right() {
    on_each_kind_of_destination::<Rgb565Be>();
    on_each_kind_of_destination::<Rgb555>();
    on_each_kind_of_destination::<Bgr888>();
    on_each_kind_of_destination::<Xrgb8888>();
}

#[test]
fn the_tables_of_layers_are_whole_and_right() {
    on_each_kind_of_destination::<Argb8888>();
    on_each_kind_of_destination::<Abgr8888Premul>();
}

#[test]
fn a_paints_methods_work_in_any_order() {
    let drawn = |paint: Paint<Mode, Option<Backend>>| {
        let mut screen = [0x1234_u16; 2];
        let image = MaskedImage::new(
            Surface::<Rgb565>::new(&[0xF800_u16, 0x001F], 2, 1).unwrap(),
            Surface::new(&[255_u8, 99], 2, 1).unwrap(),
        );
        draw(&mut SurfaceMut::<Rgb565>::new(&mut screen, 2, 1).unwrap(), &image.unwrap(), (0, 0), paint)
            .unwrap();
        screen
    };
    let first = drawn(Paint::new().mirrored().on(Backend::Scalar).opacity(200).mode(Mode::Add));
    assert_eq!(first, drawn(Paint::new().mode(Mode::Add).opacity(200).on(Backend::Swar).mirrored()));
    assert_ne!(first, drawn(Paint::new().mode(Mode::Add).opacity(200).on(Backend::Swar)));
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
    fn through<S: Paintable>(pixel: u32) -> u32 {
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
