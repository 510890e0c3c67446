//! The row loops. They use raw pointers so that one loop serves both in place and into a third surface.

mod frame;
mod narrow;
mod row;
mod spans;
#[cfg(target_arch = "x86_64")]
mod stream;

use core::marker::PhantomData;

use blit_pixels::packing::Packing;
use blit_pixels::{Error, Format, Surface, SurfaceMut};

pub(crate) use frame::FrameWork;
pub use spans::{Span, SpanWork};

use crate::op::Phase;
use row::Row;

/// The top row of a surface and the signed distance to the row below.
#[derive(Clone, Copy)]
struct Plane {
    top: *mut u8,
    stride: isize,
}

impl Plane {
    /// For a source of no bytes a pixel.
    const ABSENT: Self = Self { top: core::ptr::dangling_mut(), stride: 0 };

    #[inline(always)]
    fn new(start: *mut u8, pitch: usize, bottom_up: bool, height: u32) -> Self {
        if bottom_up {
            let top = start.wrapping_add(pitch.wrapping_mul(height.saturating_sub(1) as usize));
            Self { top, stride: pitch.wrapping_neg() as isize }
        } else {
            Self { top: start, stride: pitch as isize }
        }
    }

    #[inline(always)]
    fn reading<F: Format>(surface: &Surface<'_, F>) -> Self {
        let (bytes, pitch, bottom_up) = surface.raw_parts();
        Self::new(bytes.as_ptr().cast_mut(), pitch, bottom_up, surface.height())
    }

    #[inline(always)]
    fn writing<F: Format>(surface: &mut SurfaceMut<'_, F>) -> Self {
        let height = surface.height();
        let (bytes, pitch, bottom_up) = surface.raw_parts();
        Self::new(bytes.as_mut_ptr(), pitch, bottom_up, height)
    }

    #[inline(always)]
    fn at(self, byte: usize, y: usize) -> *mut u8 {
        self.top.wrapping_offset(self.stride.wrapping_mul(y as isize)).wrapping_add(byte)
    }
}

/// The pixels of one blit.
///
/// Invariant: for `'a`, each plane has `height` rows of `width` pixels, of `src_bytes` each in `src`
/// and `dst_bytes` in the others. `src` and `dst` are readable. `out` is readable and writable
/// through this value alone, and is either the same plane as `dst` or overlaps neither.
pub struct Rows<'a> {
    src: Plane,
    dst: Plane,
    out: Plane,
    src_bytes: usize,
    dst_bytes: usize,
    width: usize,
    height: usize,
    phase: Phase,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Rows<'a> {
    /// In place, with no source.
    #[inline(always)]
    pub fn new<D: Format>(out: &'a mut SurfaceMut<'_, D>) -> Self {
        let ((width, height), (x, y)) = (out.size(), out.origin());
        let plane = Plane::writing(out);
        Self {
            src: Plane::ABSENT,
            dst: plane,
            out: plane,
            src_bytes: 0,
            dst_bytes: D::Packing::BYTES,
            width: width as usize,
            height: if width == 0 { 0 } else { height as usize },
            phase: Phase { x: x as usize, y: y as usize },
            borrow: PhantomData,
        }
    }

    /// Reads the destination from `dst` and writes to `out`.
    #[inline(always)]
    pub fn into_third<D: Format>(
        out: &'a mut SurfaceMut<'_, D>,
        dst: &Surface<'a, D>,
    ) -> Result<Self, Error> {
        Error::check_same_size(out.size(), dst.size())?;
        Ok(Self { dst: Plane::reading(dst), ..Self::new(out) })
    }

    /// Adds a source to the rows of `out`, in place or into a third surface.
    #[inline(always)]
    pub fn with_source<S: Format, D: Format>(
        out: &'a mut SurfaceMut<'_, D>,
        src: &Surface<'a, S>,
        dst: Option<&Surface<'a, D>>,
    ) -> Result<Self, Error> {
        Error::check_same_size(out.size(), src.size())?;
        let rows = match dst {
            Some(dst) => Self::into_third(out, dst)?,
            None => Self::new(out),
        };
        Ok(Self { src: Plane::reading(src), src_bytes: S::Packing::BYTES, ..rows })
    }

    #[inline(always)]
    fn row(&self, y: usize, pixels: usize) -> Row {
        let phase = self.phase.moved(0, y);
        Row { src: self.src.at(0, y), dst: self.dst.at(0, y), out: self.out.at(0, y), pixels, phase }
    }

    /// The width and height to loop over: rows with no padding join into one long row.
    #[inline(always)]
    fn extent(&self, positional: bool) -> (usize, usize) {
        let is_tight = |plane: Plane, bytes: usize| plane.stride == (self.width * bytes) as isize;
        let joins = !positional
            && is_tight(self.out, self.dst_bytes)
            && is_tight(self.dst, self.dst_bytes)
            && is_tight(self.src, self.src_bytes);
        if joins { (self.width * self.height, self.height.min(1)) } else { (self.width, self.height) }
    }

    /// Some pixels of one row, which must lie in the extent.
    fn piece(&self, x: usize, y: usize, width: usize) -> Self {
        let cut = |plane: Plane, bytes: usize| Plane { top: plane.at(x * bytes, y), stride: 0 };
        let (src, dst, out) =
            (cut(self.src, self.src_bytes), cut(self.dst, self.dst_bytes), cut(self.out, self.dst_bytes));
        let height = if width == 0 { 0 } else { self.height.min(1) };
        Self { src, dst, out, width, height, phase: self.phase.moved(x, y), ..*self }
    }

    /// Cuts the blit into pieces, each as rows into a 32-bit stage and rows out of it.
    pub(crate) fn through_staging(
        self,
        passes: &dyn Fn(Rows<'_>, Rows<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        const PIECE: usize = 512;
        let mut stage = [0_u8; 4 * PIECE];
        let stage = Plane { top: stage.as_mut_ptr(), stride: 0 };
        // An empty blit still makes one call, which reports a backend that is missing.
        let columns = if self.height == 0 { 1 } else { self.width };
        for y in 0..self.height.max(1) {
            for x in (0..columns).step_by(PIECE) {
                let piece = self.piece(x, y, PIECE.min(self.width - x));
                passes(
                    Rows { dst: stage, out: stage, dst_bytes: 4, ..piece },
                    Rows { src: stage, src_bytes: 4, ..piece },
                )?;
            }
        }
        Ok(())
    }
}
