//! Packed coverage and masked images, wherever they start and are clipped.

use blit_kernels::*;
use rand::RngExt;

use crate::support::{backends, bytes_of, generator};

#[test]
fn the_manuals_examples() {
    let mut screen = [0_u32; 6];
    let glyph = PackedCoverage::new(&[0xF8, 0x0F, 0x80], 4, 3, 2).unwrap();
    draw(&mut SurfaceMut::<Xrgb8888>::new(&mut screen, 3, 2).unwrap(), &glyph, (0, 0), Mask::new(0xFF))
        .unwrap();
    assert_eq!(screen.map(u32::from_le), [255, 136, 0, 255, 136, 0]);

    let (red, alpha, mut blue) = ([0xF8_u8, 0], [102_u8], [0x1F_u8, 0]);
    let image =
        MaskedImage::new(Surface::<Rgb565Be>::new(&red, 1, 1).unwrap(), Surface::new(&alpha, 1, 1).unwrap());
    draw(&mut SurfaceMut::<Rgb565>::new(&mut blue, 1, 1).unwrap(), &image.unwrap(), (0, 0), Paint::new())
        .unwrap();
    assert_eq!(blue, [0x13, 0x60]);
}

#[test]
fn packed_coverage_draws_as_its_bytes_would() {
    for seed in 0..60 {
        let mut random = generator(seed);
        let depth: usize = [1, 2, 4][seed as usize % 3];
        let (width, height): (usize, usize) =
            if seed % 10 == 0 { (4500, 2) } else { (random.random_range(0..90), random.random_range(0..70)) };
        let start = random.random_range(0..20) * depth;
        let pitch = (width + [0, 3, 200][random.random_range(0..3)]) * depth;
        let bytes: Vec<u8> = (0..(start + pitch * height).div_ceil(8)).map(|_| random.random()).collect();
        let byte_at = |bit: usize| (bytes[bit / 8] << (bit % 8) >> (8 - depth)) * (255 / ((1 << depth) - 1));
        let places = (0..height).flat_map(|y| (0..width).map(move |x| start + y * pitch + x * depth));
        let plain: Vec<u8> = places.map(byte_at).collect();
        let (width, height) = (width as u32, height as u32);
        let plain = Surface::<A8>::new(&plain, width, height).unwrap();
        let packed = PackedCoverage::with_pitch(&bytes, depth as u32, width, height, start, pitch).unwrap();

        let (at, mask) =
            ((random.random_range(-9..9), random.random_range(-1..2)), Mask::new(0xFD20).with_opacity(200));
        let after = |paint: &dyn Fn(&mut SurfaceMut<'_, Rgb565>) -> Result<(), Error>| {
            let mut screen = vec![0x041F_u16; (width * height) as usize];
            paint(&mut SurfaceMut::new(&mut screen, width, height).unwrap()).unwrap();
            screen
        };
        assert!(
            after(&|to| draw(to, &packed, at, mask)) == after(&|to| draw(to, &plain, at, mask)),
            "seed {seed}"
        );
        let mask = mask.mirrored();
        assert!(
            after(&|to| draw(to, &packed, at, mask)) == after(&|to| draw(to, &plain, at, mask)),
            "seed {seed}"
        );
    }
}

#[test]
fn bad_coverage_is_refused_with_its_cause() {
    let refusal =
        |depth, start, pitch| PackedCoverage::with_pitch(&[0; 3], depth, 3, 2, start, pitch).unwrap_err();
    assert!(refusal(3, 0, 9).to_string().contains("1, 2 or 4 bits"));
    assert_eq!(refusal(4, 2, 12), Error::BadCoverage { depth: 4, start: 2, pitch: 12 });
    assert_eq!(refusal(4, 0, 8), Error::BadCoverage { depth: 4, start: 0, pitch: 8 });
    assert_eq!(refusal(4, 4, 12), Error::BufferTooShort { needed: 4, actual: 3 });
    assert_eq!(refusal(1, usize::MAX, 3), Error::TooLarge { size: (3, 2) });
}

#[test]
fn a_masked_image_clips_both_planes_alike() {
    let colours = bytes_of::<Rgb565>(&[0xF800, 0x07E0, 0x1111, 0xFFFF]);
    let colours = Surface::<Rgb565>::new(&colours, 2, 2).unwrap();
    let alphas = Surface::<A8>::with_pitch(&[0_u8, 0, 9, 0, 255], 2, 2, 3).unwrap();
    let image = MaskedImage::new(colours, alphas).unwrap();
    for backend in backends() {
        let mut screen = [0_u16; 2];
        draw(
            &mut SurfaceMut::<Rgb565>::new(&mut screen, 2, 1).unwrap(),
            &image,
            (-1, -1),
            Paint::new().on(backend),
        )
        .unwrap();
        assert_eq!(screen, [0xFFFF, 0], "{backend}");
    }
    let short = alphas.sub(Rect::new(0, 0, 2, 1)).unwrap();
    assert_eq!(
        MaskedImage::new(colours, short).err(),
        Some(Error::SizeMismatch { expected: (2, 2), actual: (2, 1) })
    );
}
