//! One row of a blit, on each kind of backend.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::Packing;

use crate::op::{Phase, PixelOp, VectorOp};
use crate::shape::{LARGEST_BLOCK, Shape};
use crate::vector::Lanes;

/// A row is *valid* for an op if `src` and `dst` can be read and `out` written for `pixels` pixels of
/// the op's packings, and `out` is either `dst` or overlaps neither.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub src: *const u8,
    pub dst: *const u8,
    pub out: *mut u8,
    pub pixels: usize,
    pub phase: Phase,
}

/// Hides a value from the optimiser at no cost, so that the loop around it stays scalar.
#[inline(always)]
fn opaque(pixel: u32) -> u32 {
    #[cfg(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv32",
        target_arch = "riscv64",
        target_arch = "loongarch64"
    ))]
    let pixel = {
        let mut register = pixel as usize;
        // SAFETY: the template is only a comment, so no register, flag or memory changes.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) register, options(pure, nomem, nostack, preserves_flags))
        };
        register as u32
    };
    pixel
}

/// The fewest pixels that fill one of the op's blocks.
#[inline(always)]
pub(super) fn block_pixels<V: Lanes, O: VectorOp>() -> usize {
    O::DstShape::bytes::<V>().div_ceil(O::Dst::BYTES)
}

impl Row {
    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    pub unsafe fn scalar<O: PixelOp>(self, op: &O) {
        let (src_bytes, dst_bytes) = (O::Src::BYTES, O::Dst::BYTES);
        for x in 0..self.pixels {
            // SAFETY: pixel `x` is in the row, and the shared slices end before the exclusive one starts.
            unsafe {
                let s = O::Src::read(from_raw_parts(self.src.add(x * src_bytes), src_bytes));
                let d = O::Dst::read(from_raw_parts(self.dst.add(x * dst_bytes), dst_bytes));
                let result = opaque(op.pixel(s, d, self.phase.moved(x, 0)));
                O::Dst::write(result, from_raw_parts_mut(self.out.add(x * dst_bytes), dst_bytes));
            }
        }
    }

    /// The loops that a user would write: over slices, so that the compiler knows what cannot alias.
    ///
    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    pub unsafe fn autovec<O: PixelOp>(self, op: &O) {
        let dst_length = self.pixels * O::Dst::BYTES;
        // SAFETY: the lengths are the row's, and `dst` becomes a slice only when it is not `out`.
        unsafe {
            let src = from_raw_parts(self.src, self.pixels * O::Src::BYTES);
            let out = from_raw_parts_mut(self.out, dst_length);
            if core::ptr::eq(self.dst, self.out) {
                plain_loop(op, src, None, out, self.pixels, self.phase);
            } else {
                plain_loop(op, src, Some(from_raw_parts(self.dst, dst_length)), out, self.pixels, self.phase);
            }
        }
    }

    /// # Safety
    /// The row must be valid for `O`, and hold at least [`block_pixels`] pixels.
    #[inline(always)]
    pub unsafe fn vector<V: Lanes, O: VectorOp>(self, token: V::Token, op: &O) {
        let (src_block, dst_block) = (O::SrcShape::bytes::<V>(), O::DstShape::bytes::<V>());
        assert!(
            src_block * O::Dst::BYTES == dst_block * O::Src::BYTES,
            "an op's shapes must hold the same pixels"
        );
        let (src_last, dst_last) =
            (self.pixels * O::Src::BYTES - src_block, self.pixels * O::Dst::BYTES - dst_block);
        // SAFETY: the row holds a whole block, the offsets advance in proportion, and none passes the
        // last block's. No shared slice outlives the load that it was made for.
        unsafe {
            // The last block may overlap its neighbour. Computing it before anything is stored keeps
            // that right in place: the shared pixels get one result, written twice.
            let last_phase = self.phase.moved(dst_last / O::Dst::BYTES, 0);
            let last = self.block::<V, O>(token, op, src_last, dst_last, last_phase);
            let (mut src_at, mut dst_at) = (0, 0);
            // A positional op's block is a multiple of 4 pixels, so its phase does not move.
            while V::RUNS_IN_ORDER && dst_block <= 2 * V::BYTES && dst_at + 3 * dst_block < dst_last {
                let first = self.block::<V, O>(token, op, src_at, dst_at, self.phase);
                let second =
                    self.block::<V, O>(token, op, src_at + src_block, dst_at + dst_block, self.phase);
                let third =
                    self.block::<V, O>(token, op, src_at + 2 * src_block, dst_at + 2 * dst_block, self.phase);
                let fourth =
                    self.block::<V, O>(token, op, src_at + 3 * src_block, dst_at + 3 * dst_block, self.phase);
                for result in [first, second, third, fourth] {
                    O::DstShape::store::<V>(result, from_raw_parts_mut(self.out.add(dst_at), dst_block));
                    (src_at, dst_at) = (src_at + src_block, dst_at + dst_block);
                }
            }
            while dst_at < dst_last {
                let result = self.block::<V, O>(token, op, src_at, dst_at, self.phase);
                O::DstShape::store::<V>(result, from_raw_parts_mut(self.out.add(dst_at), dst_block));
                src_at += src_block;
                dst_at += dst_block;
            }
            O::DstShape::store::<V>(last, from_raw_parts_mut(self.out.add(dst_last), dst_block));
        }
    }

    /// # Safety
    /// The row must be valid for `O` and be whole blocks, each of whole, aligned vectors. A fence must follow.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub unsafe fn streamed<V: Lanes, O: VectorOp>(self, token: V::Token, op: &O) {
        let (src_block, dst_block) = (O::SrcShape::bytes::<V>(), O::DstShape::bytes::<V>());
        for index in 0..self.pixels * O::Dst::BYTES / dst_block {
            let mut block = [0; LARGEST_BLOCK];
            // SAFETY: the caller's promise, for a block inside the row.
            unsafe {
                let result = self.block::<V, O>(token, op, index * src_block, index * dst_block, self.phase);
                O::DstShape::store::<V>(result, &mut block[..dst_block]);
                for part in 0..dst_block / V::BYTES {
                    V::load(token, &block[part * V::BYTES..])
                        .stream(self.out.add(index * dst_block + part * V::BYTES));
                }
            }
        }
    }

    /// A row of less than one block, through masked loads and stores. The arrays stay in registers.
    ///
    /// # Safety
    /// The row must be valid for `O`.
    #[inline(always)]
    pub unsafe fn partial<V: Lanes, O: VectorOp>(self, token: V::Token, op: &O) {
        let (src_length, dst_length) = (self.pixels * O::Src::BYTES, self.pixels * O::Dst::BYTES);
        // SAFETY: the lengths are the row's, and the shared slices end before the exclusive one starts.
        let (s, d) = unsafe {
            (
                load_padded::<V, O::SrcShape>(token, from_raw_parts(self.src, src_length)),
                load_padded::<V, O::DstShape>(token, from_raw_parts(self.dst, dst_length)),
            )
        };
        let (mut block, length) = ([0; LARGEST_BLOCK], O::DstShape::bytes::<V>());
        O::DstShape::store::<V>(op.vector::<V>(s, d, self.phase), &mut block[..length]);
        // SAFETY: as above.
        let out = unsafe { from_raw_parts_mut(self.out, dst_length) };
        for index in 0..length.div_ceil(V::BYTES) {
            V::load(token, &block[index * V::BYTES..])
                .store_part(&mut out[dst_length.min(index * V::BYTES)..]);
        }
    }

    /// # Safety
    /// A whole block must be readable at each offset.
    #[inline(always)]
    unsafe fn block<V: Lanes, O: VectorOp>(
        self,
        token: V::Token,
        op: &O,
        src_at: usize,
        dst_at: usize,
        phase: Phase,
    ) -> <O::DstShape as Shape>::Registers<V> {
        // SAFETY: the caller's promise.
        let (src, dst) = unsafe {
            (
                from_raw_parts(self.src.add(src_at), O::SrcShape::bytes::<V>()),
                from_raw_parts(self.dst.add(dst_at), O::DstShape::bytes::<V>()),
            )
        };
        op.vector::<V>(O::SrcShape::load::<V>(token, src), O::DstShape::load::<V>(token, dst), phase)
    }
}

#[inline(always)]
fn load_padded<V: Lanes, S: Shape>(token: V::Token, bytes: &[u8]) -> S::Registers<V> {
    let mut block = [0; LARGEST_BLOCK];
    for index in 0..S::bytes::<V>().div_ceil(V::BYTES) {
        V::load_part(token, &bytes[bytes.len().min(index * V::BYTES)..])
            .store(&mut block[index * V::BYTES..]);
    }
    S::load::<V>(token, &block[..S::bytes::<V>()])
}

/// # Safety
/// Each slice must hold `pixels` pixels. Bounds checks would cost this baseline its vector tail.
#[inline(always)]
unsafe fn plain_loop<O: PixelOp>(
    op: &O,
    src: &[u8],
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
            let s = O::Src::read(from_raw_parts(src.as_ptr().add(src_at), src_bytes));
            let d = O::Dst::read(from_raw_parts(dst.unwrap_or(out).as_ptr().add(dst_at), dst_bytes));
            O::Dst::write(
                op.pixel(s, d, phase.moved(x, 0)),
                from_raw_parts_mut(out.as_mut_ptr().add(dst_at), dst_bytes),
            );
        }
    }
}
