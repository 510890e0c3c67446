//! `Paint`, from each kind of source.

use blit_kernels::*;
use rand::Rng;

use crate::support::{blended, generator, pixels_of};

const WHITE: [u8; 3] = [255; 3];

#[test]
fn the_modes_give_the_manuals_examples() {
    let in_mode = |mode: Mode, s: u32, d: u32| blended::<Argb8888, Xrgb8888>(Paint::new().mode(mode), s, d);
    assert_eq!(in_mode(Mode::Add, 0x80FF_FFFF, 0xC8_8028), 0xFF_FFA8);
    assert_eq!(in_mode(Mode::Multiply, 0x3300_0000, 0x28_5078), 0x20_4060);
    assert_eq!(in_mode(Mode::Screen, 0xFFC8_6400, 0x28_5078), 0xD1_9578);
    for &mode in Mode::ALL {
        assert_eq!(in_mode(mode, 0x0000_FF00, 0x28_5078), 0x28_5078, "{mode}");
    }
}

#[test]
fn narrow_sources_have_alpha_and_take_effects_at_their_own_depth() {
    assert_eq!(blended::<Argb4444, Rgb565>(Paint::new(), 0x8F00, 0x001F), 0x880E);
    assert_eq!(blended::<Argb1555, Xrgb8888>(Paint::new(), 0x7C00, 0x12_3456), 0x12_3456);
    assert_eq!(blended::<Argb1555, Xrgb8888>(Paint::new().recolour(WHITE, 128), 0xFC00, 0), 0xFF_8484);
    assert_eq!(blended::<Argb4444, Xrgb8888>(Paint::new().modulate([128, 255, 0]), 0xFFFF, 0), 0x88_FF00);
}

#[test]
fn a_key_is_compared_before_the_effects() {
    let flash = Paint::new().keyed(0xF81F).recolour([255, 0, 255], 255);
    assert_eq!(blended::<Rgb565, Rgb565>(flash, 0xF81F, 7), 7);
    assert_eq!(blended::<Rgb565, Rgb565>(flash, 0x1234, 7), 0xF81F);
}

#[test]
fn a_mirrored_sprite_is_clipped_afterwards() {
    for (is_mirrored, expected) in [(false, [3, 4]), (true, [2, 1])] {
        let (sprite, mut screen) = ([1, 2, 3, 4_u16].map(u16::to_le), [0_u16; 2]);
        let mut surface = SurfaceMut::<Rgb565>::new(&mut screen, 2, 1).unwrap();
        let sprite = Surface::<Rgb565>::new(&sprite, 4, 1).unwrap();
        draw(&mut surface, &sprite, (-2, 0), Paint::new().mirrored_if(is_mirrored)).unwrap();
        assert_eq!(pixels_of(&surface.as_surface()), expected);
    }
}

/// Wider than a tile on the stack, and hanging over two edges.
const SIZE: (u32, u32) = (1100, 3);
const AT: (i32, i32) = (-37, -1);

fn noise(seed: u64, pixel_bytes: u32) -> Vec<u8> {
    let mut bytes = vec![0; (SIZE.0 * SIZE.1 * pixel_bytes) as usize];
    generator(seed).fill_bytes(&mut bytes);
    bytes
}

fn surface<F: Format>(bytes: &[u8]) -> Surface<'_, F> {
    Surface::new(bytes, SIZE.0, SIZE.1).unwrap()
}

fn drawn<D: Format>(source: &impl Source<D, Paint<Mode>>, paint: Paint<Mode>) -> Vec<u8> {
    let mut bytes = noise(9, D::ID.bytes() as u32);
    draw(&mut SurfaceMut::<D>::new(&mut bytes, SIZE.0 - 50, SIZE.1).unwrap(), source, AT, paint).unwrap();
    bytes
}

fn paints() -> impl Iterator<Item = Paint<Mode>> {
    let in_modes = [Mode::Over, Mode::Add, Mode::Screen].map(|mode| Paint::new().mode(mode));
    in_modes.into_iter().flat_map(|paint| [paint, paint.opacity(99), paint.mirrored_if(true)])
}

/// Holds a source to the `argb8888` picture that it stands for, on a screen and on a layer.
fn draws_like<T>(source: &T, paint: Paint<Mode>, equal: &[u8], its_paint: Paint<Mode>)
where
    T: Source<Rgb565, Paint<Mode>> + Source<Argb8888, Paint<Mode>>,
{
    let equal = &surface::<Argb8888>(equal);
    assert!(drawn::<Rgb565>(source, paint) == drawn::<Rgb565>(equal, its_paint), "{paint:?}");
    assert!(drawn::<Argb8888>(source, paint) == drawn::<Argb8888>(equal, its_paint), "{paint:?}");
}

#[test]
fn an_image_with_a_plane_of_alpha_draws_like_its_argb_form() {
    let (colours, alphas) = (noise(1, 2), noise(2, 1));
    let mut equal = noise(0, 4);
    let mut wide = SurfaceMut::<Argb8888>::new(&mut equal, SIZE.0, SIZE.1).unwrap();
    blend(&mut wide, &surface::<Rgb565Be>(&colours), Convert::new()).unwrap();
    blend(&mut wide, &surface::<A8>(&alphas), MergeAlpha).unwrap();
    let image = MaskedImage::new(surface::<Rgb565Be>(&colours), surface(&alphas)).unwrap();
    paints().for_each(|paint| draws_like(&image, paint, &equal, paint));
}

#[test]
fn an_indexed_image_draws_like_its_argb_form() {
    let (indices, entries) = (noise(3, 1), noise(4, 4));
    let entries = &entries.as_chunks::<4>().0[..256];
    let colours: Vec<u32> = entries.iter().copied().map(u32::from_le_bytes).collect();
    let alphas: Vec<u8> = entries.iter().map(|entry| entry[3]).collect();
    let image =
        IndexedImage::new(surface(&indices), &Palette::new(&colours).unwrap().with_alphas(&alphas).unwrap());
    let equal: Vec<u8> = indices
        .iter()
        .flat_map(|&index| if index == 7 { [0; 4] } else { entries[usize::from(index)] })
        .collect();
    for paint in paints().map(|paint| paint.modulate([9, 200, 90])) {
        draws_like(&image, paint.keyed(7), &equal, paint);
    }
}

#[test]
fn coverage_draws_like_a_sprite_of_one_colour() {
    let bits = noise(5, 1);
    let coverage: Vec<u8> =
        bits.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|value| value * 17).collect();
    let equal: Vec<u8> = coverage.iter().flat_map(|&alpha| [30, 20, 210, alpha]).collect();
    let packed = PackedCoverage::new(&bits, 4, SIZE.0, SIZE.1).unwrap();
    for paint in paints().flat_map(|paint| [paint, paint.recolour(WHITE, 50)]) {
        draws_like(&surface::<A8>(&coverage), paint.colour([210, 20, 30]), &equal, paint);
        draws_like(&packed, paint.colour([210, 20, 30]), &equal, paint);
    }
}

#[test]
fn a_prepared_sprite_mirrors_and_clips_like_a_plain_one() {
    let mut sprite = noise(6, 4);
    let pixels = sprite.as_chunks_mut::<4>().0.iter_mut().enumerate();
    pixels.for_each(|(at, pixel)| pixel[3] = [0, 0, 255, 0, pixel[3], 0, 0][at / 90 % 7]);
    let (sprite, mut storage) = (surface::<Argb8888>(&sprite), vec![0; 20_000]);
    let mut bytes = noise(9, 2);
    let mut screen = SurfaceMut::<Rgb565>::new(&mut bytes, SIZE.0 - 50, SIZE.1).unwrap();
    let prepared = PreparedSprite::from_alpha(&sprite, &mut storage).unwrap();
    draw(&mut screen, &prepared, AT, Paint::new().mirrored_if(true)).unwrap();
    assert!(bytes == drawn::<Rgb565>(&sprite, Paint::new().mode(Mode::Over).mirrored_if(true)));
}

#[test]
fn a_value_that_is_no_pixel_is_refused() {
    let (source, mut pixels) = ([0xFF_u8; 2], [7_u8; 2]);
    let (sprite, coverage) =
        (Surface::<Rgb565>::new(&source, 1, 1).unwrap(), Surface::<A8>::new(&source, 1, 1).unwrap());
    let screen = &mut SurfaceMut::<Rgb565>::new(&mut pixels, 1, 1).unwrap();
    let indexed = IndexedImage::new(Surface::new(&source, 1, 1).unwrap(), &Palette::new(&[0]).unwrap());
    let outcomes = [
        blend(screen, &coverage, Mask::new(0xFF_0000)),
        fade(screen, Fill::new(0xFF_0000, 0)),
        fade(screen, Modulate::new(0x1_0000)),
        blend(screen, &sprite, CopyPixels.keyed(0xFF_00FF)),
        blend(screen, &sprite, Shadow::new(0xFF_00FF, 8)),
        draw(screen, &sprite, (9, 9), Paint::new().keyed(0xFF_00FF)),
        draw(screen, &indexed, (0, 0), Paint::new().keyed(256)),
        PreparedSprite::from_keyed(&sprite, 0xFF_00FF, &mut [0; 64]).map(drop),
    ];
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::NotAPixel { .. }))), "{outcomes:?}");
    assert_eq!(pixels, [7; 2]);
    assert_eq!(blended::<A8, Rgb565>(Mask::new(Rgb565::hex(0xFF_0000)), 255, 0), 0xF800);
}

#[test]
fn strips_that_state_their_place_dither_like_the_whole_frame() {
    let source = noise(7, 4);
    let (source, mut whole) = (surface::<Xrgb8888>(&source), noise(0, 2));
    blend(&mut SurfaceMut::<Rgb565>::new(&mut whole, SIZE.0, SIZE.1).unwrap(), &source, Convert::dithered())
        .unwrap();
    let mut buffer = vec![0_u8; 2 * SIZE.0 as usize];
    for (y, expected) in (0..).zip(whole.chunks(buffer.len())) {
        let mut strip = SurfaceMut::<Rgb565>::new(&mut buffer, SIZE.0, 1).unwrap().placed_at(0, y);
        draw(&mut strip, &source, (0, -(y as i32)), Convert::dithered()).unwrap();
        assert!(buffer == expected, "row {y}");
    }
}
