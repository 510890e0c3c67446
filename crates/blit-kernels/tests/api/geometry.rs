//! Kernels on clipped, banded and huge surfaces. `blit-pixels` tests the geometry itself.

use blit_kernels::*;
use rand::RngExt;

use crate::support::generator;

#[test]
fn drawing_clips_to_the_destination() {
    for seed in 0..1000 {
        let mut random = generator(seed);
        let (width, height) = (random.random_range(1..70_i32), random.random_range(1..9_i32));
        let at = (random.random_range(-70..50), random.random_range(-9..7));
        let (sprite, mut screen): (Vec<u16>, _) = ((1..=(width * height) as u16).collect(), [0_u16; 50 * 6]);
        let sprite = Surface::<Rgb565>::new(&sprite, width as u32, height as u32).unwrap();
        draw(&mut SurfaceMut::new(&mut screen, 50, 6).unwrap(), &sprite, at, CopyPixels).unwrap();
        for (index, pixel) in (0..).zip(screen) {
            let (x, y) = (index % 50 - at.0, index / 50 - at.1);
            let expected =
                if (0..width).contains(&x) && (0..height).contains(&y) { 1 + x + y * width } else { 0 };
            assert_eq!(i32::from(pixel), expected, "seed {seed}");
        }
    }
}

#[test]
fn bands_on_threads_keep_the_whole_frames_pattern() {
    let (white, mut whole, mut banded) = ([0xFFFF_u16; 45 * 19], [0_u16; 45 * 19], [0_u16; 45 * 19]);
    let white = Surface::<Rgb565>::new(&white, 45, 19).unwrap();
    blend(&mut SurfaceMut::new(&mut whole, 45, 19).unwrap(), &white, Stipple::new(7)).unwrap();
    let mut surface = SurfaceMut::new(&mut banded, 45, 19).unwrap();
    std::thread::scope(|scope| {
        for (rect, mut band) in surface.bands(4) {
            scope.spawn(move || blend(&mut band, &white.sub(rect).unwrap(), Stipple::new(7)).unwrap());
        }
    });
    assert_eq!(banded, whole);
    assert_eq!(whole[..4], [0xFFFF, 0, 0xFFFF, 0]);
}

/// An output of more than 12 MiB takes streaming stores, but only into a third surface.
#[test]
#[cfg(target_arch = "x86_64")]
fn huge_frames_give_the_same_bits_in_place_and_not() {
    fn check<F: Blendable>(kernel: impl Blend<F>, start: usize, padding: usize) {
        let (width, pitch) = (2051, 2051 * F::ID.bytes() + padding);
        let height = ((13 << 20) / pitch) as u32;
        let mut noise = vec![0_u8; (13 << 20) + 200];
        generator(1).fill(&mut noise[..]);
        let src = Surface::<F>::with_pitch(&noise[99..], width, height, pitch).unwrap();
        let dst = Surface::<F>::with_pitch(&noise[start..], width, height, pitch).unwrap();
        let mut expected = noise.clone();
        blend(
            &mut SurfaceMut::with_pitch(&mut expected[start..], width, height, pitch).unwrap(),
            &src,
            kernel,
        )
        .unwrap();
        for backend in crate::support::backends() {
            let mut actual = noise.clone();
            let mut out = SurfaceMut::with_pitch(&mut actual[start..], width, height, pitch).unwrap();
            blend_into(&mut out, &src, &dst, kernel.on(backend)).unwrap();
            assert!(actual == expected, "{} on {backend}", F::ID);
        }
    }
    check::<Rgb565>(Stipple::new(7), 2, 3);
    check::<Rgb888>(Average, 1, 0);
    check::<Rgb565>(Average, 1, 0);
    check::<Xrgb8888>(Stipple::new(7), 4, 0);
}
