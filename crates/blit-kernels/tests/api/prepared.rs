//! A prepared sprite draws the bits of the plain blit, wherever it is clipped.

use blit_kernels::*;
use rand::RngExt;

use crate::support::{backends, bytes_of, generator};

/// The other targets that run these tests are emulated.
const SEEDS: u64 = if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) { 300 } else { 15 };
const KEY: u32 = 0x1F;
const SCREEN: (u32, u32) = (90, 7);

fn check<S: StraightAlpha, F: Blendable>() {
    for seed in 0..SEEDS {
        let mut random = generator(seed);
        let (width, height) = (random.random_range(0..150), random.random_range(0..6));
        let mut pixels: Vec<u32> = Vec::new();
        while pixels.len() < (width * height) as usize {
            let (kind, length) = (random.random_range(0..3), random.random_range(1..60));
            pixels.extend(
                (0..length).map(|_| [KEY, random.random::<u32>() | 0xFF00_0000, random.random()][kind]),
            );
        }
        let (with_alpha, keyed) = (bytes_of::<S>(&pixels), bytes_of::<F>(&pixels));
        let with_alpha = Surface::<S>::new(&with_alpha, width, height).unwrap();
        let keyed = Surface::<F>::new(&keyed, width, height).unwrap();
        let mut alpha_storage = vec![0; PreparedSprite::<F>::bytes_for_alpha(&with_alpha)];
        let mut keyed_storage = vec![0; PreparedSprite::bytes_for_keyed(&keyed, KEY)];
        let from_alpha = PreparedSprite::<F>::from_alpha(&with_alpha, &mut alpha_storage).unwrap();
        let from_keyed = PreparedSprite::from_keyed(&keyed, KEY, &mut keyed_storage).unwrap();
        assert_eq!(from_alpha.size(), (width, height));
        let [mut first, mut second] = [(); 2].map(|()| vec![0; 16 * pixels.len()]);
        let alpha_runs = PreparedSprite::<F>::for_backend(&with_alpha, None, None, &mut first)
            .unwrap()
            .with_storage(&first);
        let keyed_runs = PreparedSprite::<F>::for_backend(&keyed, Some(KEY), None, &mut second)
            .unwrap()
            .with_storage(&second);

        let background: Vec<u32> = (0..SCREEN.0 * SCREEN.1).map(|_| random.random()).collect();
        let after = |paint: &dyn Fn(&mut SurfaceMut<'_, F>) -> Result<(), Error>| {
            let mut bytes = bytes_of::<F>(&background);
            paint(&mut SurfaceMut::new(&mut bytes, SCREEN.0, SCREEN.1).unwrap().flipped()).unwrap();
            bytes
        };
        for at in [(random.random_range(-100..90), random.random_range(-5..7)), (i32::MIN, i32::MAX)] {
            let over = after(&|screen| draw(screen, &with_alpha, at, Over::new(255)));
            let copied = after(&|screen| draw(screen, &keyed, at, CopyPixels.keyed(KEY)));
            let painted = after(&|screen| draw(screen, &keyed, at, Paint::new().keyed(KEY)));
            for sprite in [from_keyed, keyed_runs] {
                assert_eq!(after(&|screen| draw(screen, &sprite, at, CopyPixels)), copied, "seed {seed}");
            }
            for (sprite, expected) in
                [(from_alpha, &over), (from_keyed, &painted), (alpha_runs, &over), (keyed_runs, &painted)]
            {
                let expected = expected.clone();
                assert_eq!(after(&|screen| draw(screen, &sprite, at, Paint::new())), expected, "seed {seed}");
                for backend in backends() {
                    assert_eq!(
                        after(&|screen| draw(screen, &sprite, at, Paint::new().on(backend))),
                        expected,
                        "seed {seed} on {backend}"
                    );
                }
            }
        }
    }
}

#[test]
fn on_16_bits() {
    check::<Argb8888, Rgb565>();
    check::<Abgr8888, Rgb555>();
}

#[test]
fn on_24_and_32_bits() {
    check::<Abgr8888, Rgb888>();
    check::<Argb8888, Xrgb8888>();
}

#[test]
fn short_storage_is_an_error_that_names_the_need() {
    let sprite = Surface::<Argb8888>::new(&[0x80_u8; 16], 2, 2).unwrap();
    let needed = PreparedSprite::<Rgb565>::bytes_for_alpha(&sprite);
    let error = PreparedSprite::<Rgb565>::from_alpha(&sprite, &mut vec![0; needed - 1]).err();
    assert_eq!(error, Some(Error::BufferTooShort { needed, actual: needed - 1 }));
}

#[test]
fn storage_that_holds_only_the_runs_is_enough() {
    let (solid, mut storage, mut screen) = ([0xFFFF_0000_u32.to_le(); 32], [0; 12 + 2 * 32], [0_u16; 32]);
    let sprite =
        PreparedSprite::from_alpha(&Surface::<Argb8888>::new(&solid, 32, 1).unwrap(), &mut storage).unwrap();
    draw(&mut SurfaceMut::<Rgb565>::new(&mut screen, 32, 1).unwrap(), &sprite, (0, 0), Paint::new()).unwrap();
    assert_eq!(screen, [0xF800_u16.to_le(); 32]);
}
