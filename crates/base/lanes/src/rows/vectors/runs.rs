//! Blocks whose source is all clear or all solid. Real sprites are mostly those.
//!
//! The first alpha is tested in an ordinary register, so noise pays no vector instruction.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::{FourBytes, Packing};

use super::blocks::block_pixels;
use crate::op::forms::{Clear, VectorOp};
use crate::op::shape::Shape;
use crate::rows::layout::Line;
use crate::vector::{Lanes, read};

/// The runs of a row up to so wide save less than their branches cost, when sprites change from frame to frame.
const WIDEST_OF_A_SMALL_SPRITE: usize = 40;

/// On 32-bit ARM the tests take more instructions than the runs save.
const fn has_runs<O: VectorOp>() -> bool {
    !matches!(O::CLEAR, Clear::Never) && !cfg!(target_arch = "arm")
}

/// Any wider row is tested for runs, so its loop need not ask.
pub(crate) const fn widest_without_runs<O: VectorOp>() -> usize {
    if has_runs::<O>() { WIDEST_OF_A_SMALL_SPRITE } else { 0 }
}

impl Line {
    /// Whether to look for runs. A narrow row that starts solid is most often of a tile.
    ///
    /// # Safety
    /// The row must be valid for `O`, and have a pixel.
    #[inline(always)]
    pub(crate) unsafe fn may_have_runs<O: VectorOp>(self) -> bool {
        if const { !has_runs::<O>() } {
            return false;
        }
        // SAFETY: the caller's promise.
        self.pixels > WIDEST_OF_A_SMALL_SPRITE
            || unsafe { if O::HAS_ALPHAS { self.alphas } else { self.src.add(O::Src::BYTES - 1) }.read() }
                == 255
    }

    /// The bytes that hold the alphas of so many pixels from these offsets, and how many bytes a pixel has there.
    ///
    /// # Safety
    /// The row must be valid for `O`, and have those pixels.
    #[inline(always)]
    unsafe fn alphas_at<'a, O: VectorOp>(
        self,
        (src_at, dst_at): (usize, usize),
        pixels: usize,
    ) -> (&'a [u8], usize) {
        // SAFETY: the caller's promise. An op with alphas has 16-bit pixels.
        unsafe {
            match O::HAS_ALPHAS {
                true => (from_raw_parts(self.alphas.add(dst_at / 2), pixels), 1),
                false => (from_raw_parts(self.src.add(src_at), pixels * O::Src::BYTES), O::Src::BYTES),
            }
        }
    }

    /// Whether the block at these offsets passes the first test of a run.
    ///
    /// # Safety
    /// The row must be valid for `O`, and have the block.
    #[inline(always)]
    pub(super) unsafe fn starts_run<V: Lanes, O: VectorOp>(self, at: (usize, usize)) -> bool {
        // SAFETY: the caller's promise.
        has_runs::<O>()
            && matches!(first_alphas(unsafe { self.alphas_at::<O>(at, block_pixels::<V, O>()) }), 0 | -1)
    }

    /// Draws so many blocks if they are one run, and says whether it did. To draw them twice changes nothing.
    ///
    /// # Safety
    /// The row must be valid for `O`, and have the blocks at these offsets.
    #[inline(always)]
    pub(super) unsafe fn took_run<V: Lanes, O: VectorOp>(
        self,
        token: V::Token,
        op: &O,
        (src_at, dst_at): (usize, usize),
        blocks: usize,
    ) -> bool {
        if const { !has_runs::<O>() } {
            return false;
        }
        let (src_block, dst_block) = (O::SrcShape::bytes::<V>(), O::DstShape::bytes::<V>());
        // SAFETY: the caller's promise.
        unsafe {
            let (pixels, pixel_bytes) =
                self.alphas_at::<O>((src_at, dst_at), blocks * block_pixels::<V, O>());
            let alpha_bits = if pixel_bytes == 1 { u32::MAX } else { FourBytes::TOP };
            let first = first_alphas((pixels, pixel_bytes));
            if !matches!(first, 0 | -1) {
                return false;
            }
            if first == 0 {
                let bits = if O::CLEAR == Clear::WithNoBits { u32::MAX } else { alpha_bits };
                return core::ptr::eq(self.dst, self.out) && all_have::<V>(token, pixels, bits, 0);
            }
            if !op.has_solid() || !all_have::<V>(token, pixels, alpha_bits, u32::MAX) {
                return false;
            }
            for index in 0..blocks {
                let dst_at = dst_at + index * dst_block;
                let (s, d) = self.load::<V, O>(token, src_at + index * src_block, dst_at);
                O::DstShape::store::<V>(
                    op.solid_vector::<V>(s, d),
                    from_raw_parts_mut(self.out.add(dst_at), dst_block),
                );
            }
            true
        }
    }
}

/// It is 0 if they are clear, and -1 if they are solid.
#[inline(always)]
fn first_alphas((pixels, pixel_bytes): (&[u8], usize)) -> i64 {
    // Eight bytes of coverage cost no more than one, and the strokes of text are shorter than that.
    match pixels.first_chunk().filter(|_| pixel_bytes == 1) {
        Some(&eight) => i64::from_ne_bytes(eight),
        None => (pixels[pixel_bytes - 1] as i8).into(),
    }
}

/// Whether each 32 bits are as in `value` where `bits` is set. The length is a power of two, from 4.
#[inline(always)]
fn all_have<V: Lanes>(token: V::Token, bytes: &[u8], bits: u32, value: u32) -> bool {
    if bytes.len() == 4 {
        return (u32::from_le(read(bytes)) ^ value) & bits == 0;
    }
    if bytes.len() < V::BYTES {
        let twice = |word: u32| u64::from(word) * 0x1_0000_0001;
        let differences =
            bytes.chunks_exact(8).fold(0, |found, word| found | u64::from_le(read(word)) ^ twice(value));
        return differences & twice(bits) == 0;
    }
    let mut all = V::load(token, bytes);
    for index in 1..bytes.len() / V::BYTES {
        let next = V::load(token, &bytes[index * V::BYTES..]);
        all = if value == 0 { all.or(next) } else { all.and(next) };
    }
    all.xor(all.splat32(value)).and(all.splat32(bits)).is_zero()
}
