//! Where the pixels of one blit lie.

use core::cell::Cell;
use core::marker::PhantomData;

use blit_pixels::packing::Packing;
use blit_pixels::{AnySurface, AnySurfaceMut, Format, PixelFormat, Surface, SurfaceMut};

use crate::op::forms::{Phase, PixelOp};
use crate::op::plane::Plane;
use crate::op::rectangle::Rectangle;

/// A smaller frame may still be in a cache when it is next read, which streaming stores would prevent.
pub(crate) const UNCACHED_BYTES: usize = 12 << 20;

/// One row of a blit.
///
/// It is *valid* for an op if `src` and `dst` can be read and `out` written for `pixels` pixels of
/// the op's packings, as can `alphas` if it has them, and `out` is either `dst` or overlaps neither.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) src: *const u8,
    pub(crate) alphas: *const u8,
    pub(crate) dst: *const u8,
    pub(crate) out: *mut u8,
    pub(crate) pixels: usize,
    pub(crate) phase: Phase,
}

/// Pixels on the stack. It starts a cache line, so that no vector straddles two.
#[cfg_attr(any(target_feature = "sse2", target_feature = "simd128", neon_vectors, neon_32), repr(align(64)))]
#[repr(align(8))]
pub(crate) struct CacheAligned<Bytes>(pub Bytes);

/// How the suite reaches into a blit.
#[derive(Debug, Default)]
pub struct Probe {
    /// Whether a third surface gets streaming stores at any size.
    pub always_streams: bool,
    /// What ran, if the backend had no loop of its own.
    pub fallback: Cell<&'static str>,
}

/// The pixels of one blit.
///
/// Invariant: for `'a`, each plane has `height` rows of `width` pixels, of `src_bytes` each in `src`
/// and `dst_bytes` in the others. `src` and `dst` are readable. `out` is readable and writable
/// through this value alone, and is either the same plane as `dst` or overlaps neither.
pub struct Rows<'a> {
    pub(crate) src: Plane,
    pub(crate) dst: Plane,
    pub(crate) out: Plane,
    pub(crate) src_bytes: usize,
    pub(crate) dst_bytes: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) phase: Phase,
    pub(crate) probe: Option<&'a Probe>,
    pub(crate) borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Rows<'a> {
    /// In place, with no source.
    #[inline(always)]
    pub fn new<D: Format>(out: &'a mut SurfaceMut<'_, D>) -> Self {
        Self::of_any(out.as_any_mut(), None, None)
    }

    /// With no `dst`, the rows are in place. The surfaces must have one size.
    #[inline(always)]
    pub fn with_inputs<S: Format, D: Format>(
        out: &'a mut SurfaceMut<'_, D>,
        src: Option<&Surface<'a, S>>,
        dst: Option<&Surface<'a, D>>,
    ) -> Self {
        Self::of_any(
            out.as_any_mut(),
            src.map(|&src| src.into()).as_ref(),
            dst.map(|&dst| dst.into()).as_ref(),
        )
    }

    /// For formats known at run time. It gives no `Result`, whose layout would make the compiler split its pointers.
    #[inline(always)]
    pub fn of_any(
        mut out: AnySurfaceMut<'a>,
        src: Option<&AnySurface<'a>>,
        dst: Option<&AnySurface<'a>>,
    ) -> Self {
        let (size, format) = (out.size(), out.format());
        let (bytes, pitch, bottom_up, (x, y)) = out.raw_parts();
        let plane = Plane::new(bytes.as_mut_ptr(), pitch, bottom_up, size.1);
        // SAFETY: the surface has checked its rows, and is borrowed for `'a`.
        let mut rows = unsafe { Self::of_planes(size, (plane, format.bytes()), (Plane::ABSENT, 0)) };
        rows.phase = Phase { x: x as usize, y: y as usize };
        rows.with_surfaces(size, format, src, dst)
    }

    /// The output must have this size and this format.
    #[inline(always)]
    pub(super) fn with_surfaces(
        mut self,
        size: (u32, u32),
        format: PixelFormat,
        src: Option<&AnySurface<'a>>,
        dst: Option<&AnySurface<'a>>,
    ) -> Self {
        if let Some(src) = src {
            assert!(src.size() == size, "a source must fit the output");
            (self.src, self.src_bytes) = (Plane::reading(src), src.format().bytes());
        }
        if let Some(dst) = dst {
            assert!(dst.size() == size && dst.format() == format, "a destination must fit the output");
            self.dst = Plane::reading(dst);
        }
        self
    }

    /// In place, on memory that no reference may cover: the bytes between its rows are not lent.
    ///
    /// # Safety
    /// The invariant must hold for these planes. `out` need not be initialised if the kernel only writes it.
    #[inline(always)]
    pub unsafe fn of_planes(
        (width, height): (u32, u32),
        (out, dst_bytes): (Plane, usize),
        (src, src_bytes): (Plane, usize),
    ) -> Self {
        Self {
            src,
            dst: out,
            out,
            src_bytes,
            dst_bytes,
            width: width as usize,
            height: if width == 0 { 0 } else { height as usize },
            phase: Phase::START,
            probe: None,
            borrow: PhantomData,
        }
    }

    /// The inverse of [`of_planes`](Self::of_planes): the size, the output and the source.
    #[inline(always)]
    pub fn planes(&self) -> ((u32, u32), Plane, Plane) {
        ((self.width as u32, self.height as u32), self.out, self.src)
    }

    #[inline(always)]
    pub(crate) fn note_fallback(&self, name: &'static str) {
        if let Some(probe) = self.probe {
            probe.fallback.set(name);
        }
    }

    #[inline(always)]
    pub(crate) fn line(&self, op: &impl PixelOp, y: usize, pixels: usize) -> Line {
        let (src, alphas, phase) = (self.src.at(0, y), op.alphas().plane.at(0, y), self.phase.moved(0, y));
        Line { src, alphas, dst: self.dst.at(0, y), out: self.out.at(0, y), pixels, phase }
    }

    /// The same columns of the next row, which need not exist.
    #[inline(always)]
    pub(crate) fn below(&self, op: &impl PixelOp, line: Line) -> Line {
        Line {
            src: line.src.wrapping_offset(self.src.stride),
            alphas: line.alphas.wrapping_offset(op.alphas().plane.stride),
            dst: line.dst.wrapping_offset(self.dst.stride),
            out: line.out.wrapping_offset(self.out.stride),
            pixels: line.pixels,
            phase: line.phase.moved(0, 1),
        }
    }

    #[inline(always)]
    pub(crate) fn has_pixels(&self, fewest: usize) -> bool {
        self.width * self.height >= fewest
    }

    #[inline(always)]
    pub(crate) fn is_in_place(&self) -> bool {
        self.dst.top == self.out.top
    }

    /// [`extent`](Self::extent) for rows that have the op's pixel sizes, which are then constants.
    #[inline(always)]
    pub(crate) fn extent_for<O: PixelOp>(&self) -> (usize, usize) {
        self.extent(O::POSITIONAL || O::HAS_ALPHAS, O::Src::BYTES, O::Dst::BYTES)
    }

    /// The same for the loops that users get by default, which a span of one row reaches with no tests.
    #[inline(always)]
    pub(crate) fn quick_extent<O: PixelOp>(&self) -> (usize, usize) {
        if self.height == 1 { (self.width, 1) } else { self.extent_for::<O>() }
    }

    /// The blit with `src` as its source, unless it is empty.
    #[inline(always)]
    pub(crate) fn rectangle(&self, src: Plane, (width, count): (usize, usize)) -> Option<Rectangle> {
        let (src_pitch, out_pitch) = (src.stride, self.out.stride);
        (count > 0).then_some(Rectangle {
            src: src.top,
            out: self.out.top,
            width,
            count,
            src_pitch,
            out_pitch,
        })
    }

    /// The width and height to loop over: rows with no padding join into one long row.
    #[inline(always)]
    pub(crate) fn extent(&self, keeps_rows: bool, src_bytes: usize, dst_bytes: usize) -> (usize, usize) {
        // A surface with no rows may have any width.
        let is_tight = |plane: Plane, bytes: usize| plane.stride == self.width.wrapping_mul(bytes) as isize;
        let joins = !keeps_rows
            && is_tight(self.out, dst_bytes)
            && is_tight(self.dst, dst_bytes)
            && is_tight(self.src, src_bytes);
        if joins { (self.width * self.height, self.height.min(1)) } else { (self.width, self.height) }
    }

    /// A rectangle of the blit, which must lie in it, with another source.
    #[inline(always)]
    pub(crate) fn tile(&self, (x, y): (usize, usize), (width, height): (usize, usize), src: Plane) -> Self {
        let cut = |plane: Plane| Plane { top: plane.at(x * self.dst_bytes, y), ..plane };
        Self {
            src,
            dst: cut(self.dst),
            out: cut(self.out),
            width,
            height,
            phase: self.phase.moved(x, y),
            ..*self
        }
    }

    /// Some pixels of one row, which must lie in the extent.
    #[cfg(x86_vectors)]
    pub(crate) fn piece(&self, x: usize, y: usize, width: usize) -> Self {
        let height = if width == 0 { 0 } else { self.height.min(1) };
        let src = Plane::of_row(self.src.at(x * self.src_bytes, y));
        Self { probe: None, ..self.tile((x, y), (width, height), src) }
    }
}
