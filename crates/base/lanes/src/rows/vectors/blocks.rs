//! One row of a blit, on vectors.

use core::mem::replace;
use core::slice::from_raw_parts_mut;

use blit_pixels::packing::Packing;

use super::inputs::Block;
use crate::arch::HAS_FEW_VECTORS;
use crate::hints::{Word, counted_step, opaque};
use crate::op::forms::{Phase, Stage, VectorOp};
use crate::op::shape::{LARGEST_BLOCK, Registers, Shape};
use crate::rows::layout::Line;
use crate::vector::Lanes;

/// Every vector path trusts that a source block and a destination block hold the same pixels.
#[inline(always)]
pub(crate) fn assert_shapes_fit<V: Lanes, O: VectorOp>() {
    let src_block = O::SrcShape::bytes::<V>();
    let dst_block = O::DstShape::bytes::<V>();
    let is_in_proportion = src_block * O::Dst::BYTES == dst_block * O::Src::BYTES;
    let is_in_range = (1..=LARGEST_BLOCK).contains(&dst_block) && src_block <= LARGEST_BLOCK;
    let fits_alphas = !O::HAS_ALPHAS || [src_block, dst_block, O::Dst::BYTES] == [V::BYTES, V::BYTES, 2];
    assert!(is_in_proportion && is_in_range && fits_alphas, "an op's shapes must hold the same pixels");
}

/// The fewest pixels that fill one of the op's blocks.
#[inline(always)]
pub(crate) fn block_pixels<V: Lanes, O: VectorOp>() -> usize {
    O::DstShape::bytes::<V>().div_ceil(O::Dst::BYTES)
}

impl Line {
    /// With `IS_WIDE`, it takes [`Lanes::UNROLL`] blocks at a time while it can.
    ///
    /// # Safety
    /// The row must be valid for `O`, and hold a block.
    #[inline(always)]
    pub unsafe fn vector<V: Lanes, O: VectorOp, const IS_WIDE: bool>(
        self,
        token: V::Token,
        op: &O,
        has_runs: bool,
    ) {
        let (src_block, dst_block) = (O::SrcShape::bytes::<V>(), O::DstShape::bytes::<V>());
        let (src_last, dst_last) =
            (self.pixels * O::Src::BYTES - src_block, self.pixels * O::Dst::BYTES - dst_block);
        // SAFETY: the row holds a whole block, the offsets advance in proportion, and none passes the
        // last block's. No shared slice outlives the load that it was made for.
        unsafe {
            let ends_in_run = has_runs && self.took_run::<V, O>(token, op, (src_last, dst_last), 1);
            // The last block may overlap its neighbour. Computing it before anything is stored keeps
            // that right in place: the shared pixels get one result, written twice. An `Option` would leave the registers.
            let last = match ends_in_run {
                true => O::DstShape::load::<V>(token, &[0; LARGEST_BLOCK][..dst_block]),
                false => self.block::<V, O>(
                    token,
                    op,
                    src_last,
                    dst_last,
                    self.phase.moved(dst_last / O::Dst::BYTES, 0),
                ),
            };
            // A positional op's block is a multiple of 4 pixels, so its phase does not move.
            let phase = self.phase;
            let out = |at: usize| from_raw_parts_mut(self.out.add(at), dst_block);
            if const { IS_WIDE && O::HAS_STAGES && V::UNROLL == 2 } {
                self.in_stages::<V, O>(token, op, dst_last.div_ceil(dst_block), has_runs);
                if !ends_in_run {
                    O::DstShape::store::<V>(last, out(dst_last));
                }
                return;
            }
            let fits_turn = dst_block <= 2 * V::BYTES && !(HAS_FEW_VECTORS && src_block > V::BYTES);
            let takes_turns = IS_WIDE && V::UNROLL > 1 && fits_turn;
            let (src_turn, dst_turn) = (V::UNROLL * src_block, V::UNROLL * dst_block);
            let turns = if takes_turns { (dst_last + dst_block - 1) / dst_turn } else { 0 };
            let (mut src_at, mut dst_at) = (0, 0);
            while const { IS_WIDE && V::UNROLL == 2 } && dst_at != turns * dst_turn {
                if has_runs && self.took_run::<V, O>(token, op, (src_at, dst_at), 2) {
                    (src_at, dst_at) = (src_at + src_turn, dst_at + dst_turn);
                    continue;
                }
                for _ in 0..2 {
                    let result = self.block::<V, O>(token, op, src_at, dst_at, phase);
                    O::DstShape::store::<V>(result, out(dst_at));
                    (src_at, dst_at) = (src_at + src_block, dst_at + dst_block);
                    // A short blend on a Zen 2 is up to a fifth slower if this step becomes a displacement.
                    if O::READS_DST && src_block == dst_block {
                        [src_at, dst_at] = [opaque(dst_at as Word) as usize; 2];
                    }
                }
            }
            while const { IS_WIDE && V::UNROLL == 4 } && dst_at != turns * dst_turn {
                if has_runs && self.took_run::<V, O>(token, op, (src_at, dst_at), 4) {
                    (src_at, dst_at) = (src_at + src_turn, dst_at + dst_turn);
                    continue;
                }
                let results = [
                    self.block::<V, O>(token, op, src_at, dst_at, phase),
                    self.block::<V, O>(token, op, src_at + src_block, dst_at + dst_block, phase),
                    self.block::<V, O>(token, op, src_at + 2 * src_block, dst_at + 2 * dst_block, phase),
                    self.block::<V, O>(token, op, src_at + 3 * src_block, dst_at + 3 * dst_block, phase),
                ];
                for result in results {
                    O::DstShape::store::<V>(result, out(dst_at));
                    (src_at, dst_at) = (src_at + src_block, dst_at + dst_block);
                }
            }
            // Worked out afresh, so that the loops above keep no pointers for the one below.
            (src_at, dst_at) = (turns * src_turn, turns * dst_turn);
            while dst_at < dst_last {
                if !(has_runs && self.took_run::<V, O>(token, op, (src_at, dst_at), 1)) {
                    O::DstShape::store::<V>(
                        self.block::<V, O>(token, op, src_at, dst_at, phase),
                        out(dst_at),
                    );
                }
                (src_at, dst_at) = (src_at + src_block, counted_step(dst_at, dst_block));
            }
            if !ends_in_run {
                O::DstShape::store::<V>(last, out(dst_last));
            }
        }
    }

    /// Starts each block's division before it finishes the block before. Otherwise the instructions that wait for
    /// the quotient fill the CPU's scheduler.
    ///
    /// # Safety
    /// The row must be valid for `O`, and hold this many blocks.
    #[inline(always)]
    unsafe fn in_stages<V: Lanes, O: VectorOp>(self, token: V::Token, op: &O, blocks: usize, has_runs: bool) {
        let (src_block, dst_block) = (O::SrcShape::bytes::<V>(), O::DstShape::bytes::<V>());
        // SAFETY: the caller's promise.
        unsafe {
            let out = |index: usize| from_raw_parts_mut(self.out.add(index * dst_block), dst_block);
            let at = |index: usize| (index * src_block, index * dst_block);
            let mut index = 0;
            while index < blocks {
                if !(has_runs && self.took_run::<V, O>(token, op, at(index), 1)) {
                    let (s, d) = self.load::<V, O>(token, at(index).0, at(index).1);
                    let result = match op.first_stage::<V>(s, d) {
                        Stage::Done(result) => result,
                        // A loop of its own, so that the blocks with no division keep nothing waiting in registers.
                        Stage::Divided(quotient) => {
                            let mut waiting = (s, d, quotient);
                            while index + 1 < blocks && !(has_runs && self.starts_run::<V, O>(at(index + 1)))
                            {
                                let (s, d) = self.load::<V, O>(token, at(index + 1).0, at(index + 1).1);
                                let Stage::Divided(quotient) = op.first_stage::<V>(s, d) else { break };
                                let (s, d, quotient) = replace(&mut waiting, (s, d, quotient));
                                O::DstShape::store::<V>(op.second_stage::<V>(s, d, quotient), out(index));
                                index += 1;
                            }
                            op.second_stage::<V>(waiting.0, waiting.1, waiting.2)
                        }
                    };
                    O::DstShape::store::<V>(result, out(index));
                }
                index += 1;
            }
        }
    }

    /// # Safety
    /// A whole block must be readable at each offset.
    #[inline(always)]
    pub(crate) unsafe fn block<V: Lanes, O: VectorOp>(
        self,
        token: V::Token,
        op: &O,
        src_at: usize,
        dst_at: usize,
        phase: Phase,
    ) -> Registers<O::DstShape, V> {
        // SAFETY: the caller's promise.
        let (s, d) = unsafe { self.load::<V, O>(token, src_at, dst_at) };
        op.vector::<V>(s, d, phase)
    }

    /// # Safety
    /// As for [`block`](Self::block).
    #[inline(always)]
    pub(super) unsafe fn load<V: Lanes, O: VectorOp>(
        self,
        token: V::Token,
        src_at: usize,
        dst_at: usize,
    ) -> (Registers<O::SrcShape, V>, Registers<O::DstShape, V>) {
        // SAFETY: the caller's promise. An op with alphas has 16-bit pixels.
        unsafe {
            let alphas = self.alphas.wrapping_add(dst_at / 2);
            Self { src: self.src.add(src_at), alphas, dst: self.dst.add(dst_at), ..self }
                .inputs::<V, O>(token)
        }
    }
}
