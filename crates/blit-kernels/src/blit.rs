//! The five ways to run a kernel.

use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::Rows;
use blit_lanes::staging::Picture;

use crate::{Blend, Error, Fade, Format, Source, Surface, SurfaceMut};

/// Applies a one-frame kernel in place.
///
/// # Errors
/// An amount out of range, or a chosen backend that cannot run. The frame is then untouched.
#[inline(always)]
pub fn fade<F: Format>(frame: &mut SurfaceMut<'_, F>, kernel: impl Fade<F>) -> Result<(), Error> {
    kernel.run(Blit::new(&mut Rows::new(frame), Fastest))
}

/// Applies a one-frame kernel to `src`, and writes the result to `out`.
///
/// # Errors
/// Those of [`fade`], and [`Error::SizeMismatch`].
#[inline]
pub fn fade_into<F: Format>(
    out: &mut SurfaceMut<'_, F>,
    src: &Surface<'_, F>,
    kernel: impl Fade<F>,
) -> Result<(), Error> {
    Error::check_same_size(out.size(), src.size())?;
    kernel.run(Blit::new(&mut Rows::with_inputs::<F, F>(out, None, Some(src)), Fastest))
}

/// Blends `src` into `dst`, which has the same size, or that of the result if the kernel rotates or zooms.
///
/// # Errors
/// [`Error::SizeMismatch`], an amount out of range, or a chosen backend that cannot run.
/// The destination is then untouched.
#[inline(always)]
pub fn blend<S: Format, D: Format>(
    dst: &mut SurfaceMut<'_, D>,
    src: &Surface<'_, S>,
    kernel: impl Blend<S, D>,
) -> Result<(), Error> {
    blend_with(dst, src, None, kernel)
}

#[inline(always)]
fn blend_with<S: Format, D: Format, K: Blend<S, D>>(
    out: &mut SurfaceMut<'_, D>,
    src: &Surface<'_, S>,
    dst: Option<&Surface<'_, D>>,
    kernel: K,
) -> Result<(), Error> {
    if !kernel.geometry().is_plain() {
        let mut picture = Picture::new(&(*src).into());
        picture.fit(kernel.geometry(), out.size())?;
        return kernel.run_from(&picture, Blit::new(&mut Rows::with_inputs::<S, D>(out, None, dst), Fastest));
    }
    Error::check_same_size(out.size(), src.size())?;
    kernel.run(Blit::new(&mut Rows::with_inputs(out, Some(src), dst), Fastest))
}

/// Blends `src` with `dst`, and writes the result to `out`. All three have one size.
///
/// # Errors
/// Those of [`blend`].
#[inline]
pub fn blend_into<S: Format, D: Format>(
    out: &mut SurfaceMut<'_, D>,
    src: &Surface<'_, S>,
    dst: &Surface<'_, D>,
    kernel: impl Blend<S, D>,
) -> Result<(), Error> {
    Error::check_same_size(out.size(), dst.size())?;
    blend_with(out, src, Some(dst), kernel)
}

/// Blends `sprite` into `dst` with its top-left corner at `at`. Whatever falls outside is clipped.
///
/// The sprite is a [`Surface`] or another [`Source`]. The kernel is usually a [`Paint`](crate::Paint).
///
/// ```
/// use blit_kernels::{CopyPixels, Keyable, Rgb565, Surface, SurfaceMut, draw};
///
/// let (sprite, mut screen) = ([0x1111_u16, 0x2222, 0xF81F], [7_u16; 3]);
/// let sprite = Surface::<Rgb565>::new(&sprite, 3, 1)?;
/// draw(&mut SurfaceMut::new(&mut screen, 3, 1)?, &sprite, (-1, 0), CopyPixels.keyed(0xF81F))?;
/// assert_eq!(screen, [0x2222, 7, 7]);
/// # Ok::<(), blit_kernels::Error>(())
/// ```
///
/// # Errors
/// An amount, an angle or a zoom out of range, a key or a colour that is no pixel, or a chosen backend that cannot run, even if nothing would be drawn.
#[inline]
pub fn draw<D: Format, K>(
    dst: &mut SurfaceMut<'_, D>,
    sprite: &impl Source<D, K>,
    at: (i32, i32),
    kernel: K,
) -> Result<(), Error> {
    sprite.draw_at(dst, at, kernel)
}
