//! The backend `default` through the public functions, with its surfaces made in the call, as a program does it.
//!
//! The shared adapter has a cost of its own, which one short row would feel.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

use blit_kernels::{Blend, Error, Fade, Format, PixelFormat, Rect, Surface, SurfaceMut};
use blit_measure::{Bound, Call, Params};

/// Each costs a little build time, so a host has these only for the formats that its traces and peers are about.
pub(crate) const fn is_built_for(format: PixelFormat) -> bool {
    cfg!(target_os = "none") || matches!(format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888)
}

/// One rectangle, as an interface would pass it.
#[derive(Clone, Copy)]
struct Piece<'a> {
    src: &'a [u8],
    src_pitch: usize,
    start: usize,
    pitch: usize,
    width: u32,
    height: u32,
}

#[inline(never)]
fn pieces<'a>(call: &Call<'a>) -> Vec<Piece<'a>> {
    let piece = |&Rect { x, y, width, height }: &Rect| Piece {
        src: &call.src.bytes[call.src.layout.offset(x, y)..],
        src_pitch: call.src.layout.pitch,
        start: call.out.offset(x, y),
        pitch: call.out.pitch,
        width,
        height,
    };
    call.regions.iter().map(piece).collect()
}

#[inline(always)]
fn bind<'a>(call: Call<'a>, blit: impl Fn(&Piece<'_>, &mut [u8]) -> Result<(), Error> + 'a) -> Bound<'a> {
    let pieces = pieces(&call);
    Box::new(move |out| Ok(pieces.iter().try_for_each(|piece| blit(piece, &mut out[piece.start..]))?))
}

#[inline(always)]
pub(crate) fn for_blend<S: Format, D: Format, K: Blend<S, D> + 'static>(
    make: impl Fn(&Params) -> K + Sync + 'static,
) -> Option<&'static Bind> {
    if const { is_built_for(D::ID) } {
        leaked(move |call| blend::<S, D>(call, make(call.params)))
    } else {
        None
    }
}

#[inline(always)]
pub(crate) fn for_fade<F: Format, K: Fade<F> + 'static>(
    make: impl Fn(&Params) -> K + Sync + 'static,
) -> Option<&'static Bind> {
    if const { is_built_for(F::ID) } { leaked(move |call| fade::<F>(call, make(call.params))) } else { None }
}

fn blend<S: Format, D: Format>(call: Call<'_>, kernel: impl Blend<S, D> + 'static) -> Bound<'_> {
    let kernel = black_box(kernel);
    bind(call, move |piece, out| {
        let src = Surface::<S>::with_pitch(piece.src, piece.width, piece.height, piece.src_pitch)?;
        blit_kernels::blend(
            &mut SurfaceMut::with_pitch(out, piece.width, piece.height, piece.pitch)?,
            &src,
            kernel,
        )
    })
}

fn fade<F: Format>(call: Call<'_>, kernel: impl Fade<F> + 'static) -> Bound<'_> {
    let kernel = black_box(kernel);
    bind(call, move |piece, out| {
        blit_kernels::fade(&mut SurfaceMut::with_pitch(out, piece.width, piece.height, piece.pitch)?, kernel)
    })
}

/// Whether the call is in place, on top-down frames.
pub(crate) fn takes(call: &Call<'_>) -> bool {
    let has_pixels = call.regions.iter().all(|rect| rect.width > 0 && rect.height > 0);
    has_pixels && call.dst.is_none() && !call.out.bottom_up && !call.src.layout.bottom_up
}

pub(crate) type Bind = dyn for<'a> Fn(Call<'a>) -> Bound<'a> + Sync;

/// Most of these closures have no size, so leaking them costs nothing.
#[inline(always)]
fn leaked(bind: impl for<'a> Fn(Call<'a>) -> Bound<'a> + Sync + 'static) -> Option<&'static Bind> {
    Some(Box::leak(Box::new(bind)))
}
