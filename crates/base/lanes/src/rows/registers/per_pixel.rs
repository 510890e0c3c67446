//! One row of a blit, a pixel at a time.

use core::ptr::copy_nonoverlapping;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::Packing;

use crate::arch::{BUILD_HAS_VECTORS, LOADS_ODD_PIXELS, STRICT_ALIGNMENT};
use crate::hints::{keep_branch_apart, keep_rolled, unlikely};
use crate::op::forms::{Phase, PixelOp};
use crate::op::plane::Plane;
use crate::op::rectangle::Rectangle;
use crate::op::word;
use crate::rows::layout::Line;

/// The alignment with which a pixel is one load.
pub(crate) const fn alignment<P: Packing>() -> usize {
    if P::BYTES.is_power_of_two() { P::BYTES } else { 1 }
}

/// Whether the op's loops load pixels at any address. That lets the compiler cancel the two swaps of a colour that is copied.
pub(crate) const fn needs_no_alignment<O: PixelOp>() -> bool {
    !STRICT_ALIGNMENT || O::HAS_ALPHAS && LOADS_ODD_PIXELS
}

/// A 16-bit pixel in the other byte order, in one instruction of an ARM core.
#[inline(always)]
fn swapped(pixel: u32) -> u32 {
    word::to_pixel(word::swap_bytes_of_halves(word::opaque(word::from_pixel(pixel))))
}

/// # Safety
/// A pixel must be readable there, and with `ALIGNED` have its alignment.
#[inline(always)]
pub(crate) unsafe fn read<P: Packing, const ALIGNED: bool>(at: *const u8) -> u32 {
    // SAFETY: the caller's promise.
    unsafe {
        match P::BYTES {
            2 if ALIGNED && P::BIG_ENDIAN && cfg!(target_arch = "arm") => {
                swapped(u16::from_le(at.cast::<u16>().read()).into())
            }
            2 if ALIGNED => P::read(&at.cast::<u16>().read().to_ne_bytes()),
            4 if ALIGNED => P::read(&at.cast::<u32>().read().to_ne_bytes()),
            _ => P::read(from_raw_parts(at, P::BYTES)),
        }
    }
}

/// # Safety
/// A pixel must be writable there, and with `ALIGNED` have its alignment.
#[inline(always)]
pub(crate) unsafe fn write<P: Packing, const ALIGNED: bool>(pixel: u32, at: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe {
        match P::BYTES {
            2 if ALIGNED && P::BIG_ENDIAN && cfg!(target_arch = "arm") => {
                at.cast::<u16>().write((swapped(pixel) as u16).to_le());
            }
            2 if ALIGNED && P::BIG_ENDIAN => at.cast::<u16>().write((pixel as u16).to_be()),
            2 if ALIGNED => at.cast::<u16>().write((pixel as u16).to_le()),
            4 if ALIGNED => at.cast::<u32>().write(pixel.to_le()),
            _ => P::write(pixel, from_raw_parts_mut(at, P::BYTES)),
        }
    }
}

/// # Safety
/// If the op has a plane of alphas, one must be readable there.
#[inline(always)]
unsafe fn high_half<O: PixelOp>(alpha: *const u8) -> u32 {
    // SAFETY: the caller's promise.
    if O::HAS_ALPHAS { u32::from(unsafe { alpha.read() }) << 16 } else { 0 }
}

impl Line {
    /// A row in place, for an op that is not positional.
    #[inline(always)]
    pub(crate) fn without_phase(src: *const u8, out: *mut u8, pixels: usize) -> Self {
        Self { src, alphas: core::ptr::dangling(), dst: out, out, pixels, phase: Phase::START }
    }

    #[inline(always)]
    pub(crate) fn has_aligned_pixels<O: PixelOp>(self) -> bool {
        let destinations = self.dst.addr() | self.out.addr();
        self.src.addr().is_multiple_of(alignment::<O::Src>())
            && destinations.is_multiple_of(alignment::<O::Dst>())
    }

    /// `pixels` pixels from column `x`.
    #[inline(always)]
    pub(crate) fn part<O: PixelOp>(self, x: usize, pixels: usize) -> Self {
        Self {
            src: self.src.wrapping_add(x * O::Src::BYTES),
            alphas: self.alphas.wrapping_add(x),
            dst: self.dst.wrapping_add(x * O::Dst::BYTES),
            out: self.out.wrapping_add(x * O::Dst::BYTES),
            pixels,
            phase: self.phase.moved(x, 0),
        }
    }

    /// The same work in place, once the destination is copied to the output. That frees a register,
    /// and lets a clear pixel be skipped.
    ///
    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    pub(crate) unsafe fn in_place<O: PixelOp>(self) -> Self {
        if O::READS_DST && !core::ptr::eq(self.dst, self.out) {
            // SAFETY: the caller's promise.
            unsafe { copy_nonoverlapping(self.dst, self.out, self.pixels * O::Dst::BYTES) };
        }
        Self { dst: self.out, ..self }
    }

    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    pub(crate) unsafe fn scalar<O: PixelOp>(self, op: &O) {
        // SAFETY: the caller's promise, and alignment is claimed only where it was found.
        unsafe {
            let line = if O::HAS_COVER || STRICT_ALIGNMENT { self.in_place::<O>() } else { self };
            if const { needs_no_alignment::<O>() } {
                line.each_pixel::<O, false>(op);
            } else if line.has_aligned_pixels::<O>() {
                line.each_pixel::<O, true>(op);
            } else {
                line.few_pixels(op);
            }
        }
    }

    /// The loop for the ends of rows and for odd addresses, where size matters more than speed.
    ///
    /// # Safety
    /// As for [`one_pixel`](Self::one_pixel), for every pixel. If alignment is strict, the row must be in place.
    #[inline(always)]
    pub(crate) unsafe fn few_pixels<O: PixelOp>(self, op: &O) {
        #[inline(never)]
        unsafe fn of_line<O: PixelOp>(op: &O, line: Line) {
            // SAFETY: the caller's promise.
            unsafe { line.each_pixel::<O, false>(op) };
        }

        /// Its arguments fit a microcontroller's registers, where a whole line would go on the stack.
        #[inline(never)]
        unsafe fn in_place<O: PixelOp>(op: &O, src: *const u8, out: *mut u8, pixels: usize) {
            for x in 0..pixels {
                // SAFETY: the caller's promise.
                unsafe { Line::without_phase(src, out, pixels).one_pixel::<O, false>(op, x) };
                keep_rolled();
            }
        }

        // SAFETY: the caller's promise.
        unsafe {
            if const { STRICT_ALIGNMENT && !O::POSITIONAL && !O::HAS_ALPHAS } {
                in_place(op, self.src, self.out, self.pixels);
            } else {
                of_line(op, self);
            }
        }
    }

    /// # Safety
    /// As for [`one_pixel`](Self::one_pixel), for every pixel.
    #[inline(always)]
    pub(crate) unsafe fn each_pixel<O: PixelOp, const ALIGNED: bool>(self, op: &O) {
        for x in 0..self.pixels {
            // SAFETY: the caller's promise.
            unsafe { self.one_pixel::<O, ALIGNED>(op, x) };
        }
    }

    /// # Safety
    /// The row must be valid for `O`, have a pixel `x`, and with `ALIGNED` have aligned pixels.
    #[inline(always)]
    pub(crate) unsafe fn one_pixel<O: PixelOp, const ALIGNED: bool>(self, op: &O, x: usize) {
        let Self { src, alphas, dst, out, phase, .. } = self.part::<O>(x, 1);
        // SAFETY: the caller's promise.
        unsafe {
            // An alpha in a plane of its own is tested before its colour is read.
            let tested = if O::HAS_ALPHAS { high_half::<O>(alphas) } else { read::<O::Src, ALIGNED>(src) };
            if op.is_clear(tested) {
                return;
            }
            let s = || if O::HAS_ALPHAS { read::<O::Src, ALIGNED>(src) | tested } else { tested };
            let d = if O::READS_DST { read::<O::Dst, ALIGNED>(dst) } else { 0 };
            // Runs of solid coverage never come here.
            let is_rare = const { cfg!(arm_dsp) && O::Src::BYTES == 1 };
            if if is_rare { unlikely(op.is_solid(tested)) } else { op.is_solid(tested) } {
                write::<O::Dst, ALIGNED>(kept_scalar(op.solid(s(), d, phase)), out);
                return keep_branch_apart();
            }
            write::<O::Dst, ALIGNED>(kept_scalar(op.scalar(s(), d, phase)), out);
        }
    }

    /// The loops that a user would write: over slices, so that the compiler knows what cannot alias.
    ///
    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    pub(crate) unsafe fn autovec<O: PixelOp>(self, op: &O) {
        let dst_length = self.pixels * O::Dst::BYTES;
        // SAFETY: the lengths are the row's, and `dst` becomes a slice only when it is not `out`.
        unsafe {
            let src = from_raw_parts(self.src, self.pixels * O::Src::BYTES);
            let alphas = if O::HAS_ALPHAS { from_raw_parts(self.alphas, self.pixels) } else { &[] };
            let out = from_raw_parts_mut(self.out, dst_length);
            if !O::READS_DST || core::ptr::eq(self.dst, self.out) {
                plain_loop(op, [src, alphas], None, out, self.pixels, self.phase);
            } else {
                plain_loop(
                    op,
                    [src, alphas],
                    Some(from_raw_parts(self.dst, dst_length)),
                    out,
                    self.pixels,
                    self.phase,
                );
            }
        }
    }
}

#[inline(always)]
pub(crate) fn kept_scalar(pixel: u32) -> u32 {
    if BUILD_HAS_VECTORS { word::to_pixel(word::opaque(word::from_pixel(pixel))) } else { pixel }
}

/// # Safety
/// Each slice must hold `pixels` pixels. Bounds checks would cost this baseline its vector tail.
#[inline(always)]
unsafe fn plain_loop<O: PixelOp>(
    op: &O,
    [src, alphas]: [&[u8]; 2],
    dst: Option<&[u8]>,
    out: &mut [u8],
    pixels: usize,
    phase: Phase,
) {
    let (src_bytes, dst_bytes) = (O::Src::BYTES, O::Dst::BYTES);
    for x in 0..pixels {
        let (src_at, dst_at) = (x * src_bytes, x * dst_bytes);
        // SAFETY: pixel `x` is in every slice.
        unsafe {
            let s = O::Src::read(from_raw_parts(src.as_ptr().add(src_at), src_bytes))
                | high_half::<O>(alphas.as_ptr().wrapping_add(x));
            let old = dst.unwrap_or(out).as_ptr().add(dst_at);
            let d = if O::READS_DST { O::Dst::read(from_raw_parts(old, dst_bytes)) } else { 0 };
            O::Dst::write(
                op.pixel(s, d, phase.moved(x, 0)),
                from_raw_parts_mut(out.as_mut_ptr().add(dst_at), dst_bytes),
            );
        }
    }
}

impl Rectangle {
    /// Calls `visit` on each row, with the op's alphas for it.
    #[inline(always)]
    pub(crate) fn each_line(&self, op: &impl PixelOp, visit: impl Fn(Line)) {
        let Plane { top: mut alphas, stride } = op.alphas().plane;
        self.each_row(
            #[inline(always)]
            |src, out| {
                visit(Line { alphas, ..Line::without_phase(src, out, self.width) });
                alphas = alphas.wrapping_offset(stride);
            },
        );
    }
}
