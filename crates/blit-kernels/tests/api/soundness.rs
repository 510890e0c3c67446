//! The row loops, on frames that take each of their paths.

use blit_kernels::*;
use blit_lanes::dispatch::Fastest;
use blit_lanes::prelude::{Blit, Flat, Lanes, NoBytes, Phase, PixelOp, VectorOp};
use blit_lanes::rows::Rows;
use rand::Rng;

use crate::support::{backends, generator};

/// It has no source, but says that it loads a vector of one.
#[derive(Clone, Copy)]
struct Lying;

type Words = <Rgb565 as Format>::Packing;

impl PixelOp for Lying {
    type Src = NoBytes;
    type Dst = Words;

    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        d
    }
}

impl VectorOp for Lying {
    type SrcShape = Flat<Words>;
    type DstShape = Flat<Words>;

    fn vector<V: Lanes>(&self, s: V, _: V, _: Phase) -> V {
        s
    }
}

#[test]
fn shapes_that_do_not_fit_are_refused_on_every_path() {
    let has_vectors =
        |backend: &Backend| ![Backend::Scalar, Backend::Swar, Backend::Autovec].contains(backend);
    for backend in backends().filter(has_vectors) {
        for (width, height) in [(1, 1), (12, 2), (500, 1), (4096, 2048)] {
            let run = || {
                let (dst, mut out) =
                    (vec![0_u16; (width * height) as usize], vec![0_u16; (width * height) as usize]);
                let mut out = SurfaceMut::<Rgb565>::new(&mut out, width, height).unwrap();
                let mut rows = Rows::with_inputs::<Rgb565, _>(
                    &mut out,
                    None,
                    Some(&Surface::new(&dst, width, height).unwrap()),
                );
                Blit::new(&mut rows, Fastest).on(Some(backend)).run(Lying)
            };
            let message = std::panic::catch_unwind(run).unwrap_err().downcast_ref::<&str>().copied();
            assert_eq!(
                message,
                Some("an op's shapes must hold the same pixels"),
                "{backend} at {width}x{height}"
            );
        }
    }
}

/// Every backend against `scalar`, on random pixels at every offset. Other targets have no harness to do it.
fn agree<S: Format, D: Format>(kernel: impl Blend<S, D>, sizes: &[(u32, u32)]) {
    for (turn, &(width, height)) in sizes.iter().enumerate() {
        let random = |bytes: usize, seed: u64| {
            let mut buffer = vec![0_u8; (width * height) as usize * bytes + 8];
            generator(seed).fill_bytes(&mut buffer);
            buffer
        };
        let (src, dst) = (random(S::ID.bytes(), 1), random(D::ID.bytes(), 2));
        let result = |backend: Backend| {
            let mut out = vec![0_u8; dst.len()];
            let src = Surface::<S>::new(&src[turn / 8 % 8..], width, height).unwrap();
            let mut third = SurfaceMut::<D>::new(&mut out[turn % 8..], width, height).unwrap();
            blend_into(&mut third, &src, &Surface::new(&dst, width, height).unwrap(), kernel.on(backend))
                .unwrap();
            out
        };
        let expected = result(Backend::Scalar);
        backends().for_each(|backend| {
            assert!(result(backend) == expected, "{} on {} with {backend}, turn {turn}", S::ID, D::ID)
        });
    }
}

#[test]
fn every_backend_agrees_at_every_offset() {
    let sizes: Vec<(u32, u32)> = (0..128).map(|turn| (1 + turn * 7 % 45, 1 + turn % 2)).collect();
    agree::<Rgb565, Rgb565>(Lerp::new(102), &sizes);
    agree::<Rgb565Be, Rgb565Be>(Add.keyed(3), &sizes);
    agree::<Rgb888, Rgb888>(Lerp::new(102), &sizes);
    agree::<Xrgb8888, Xrgb8888>(Float::new(0.4), &sizes);
    agree::<A8, Rgb565>(Mask::new(0x1234), &sizes);
    agree::<A8, Rgb888>(Mask::new(0x12_3456), &sizes);
    agree::<Argb8888, Rgb565>(Over::new(255), &sizes);
    agree::<Argb8888, Argb8888>(Over::new(200), &sizes);
    agree::<Xrgb8888, Rgb565Be>(Convert::new(), &sizes);
    agree::<Rgb565, Abgr8888>(Convert::new(), &sizes);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_frame_that_is_large_enough_to_stream() {
    agree::<Xrgb8888, Xrgb8888>(Average, &[(2050, 1600); 2]);
}
