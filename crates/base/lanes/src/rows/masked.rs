//! The loops of an op on 16-bit pixels whose source lies in two planes: colours of the packing `S`, and alphas.

use core::marker::PhantomData;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_pixels::packing::Packing;
use blit_pixels::{A8, Error, Surface};

use super::layout::{Plane, Rows};
use crate::arch::{BUILD_HAS_VECTORS, LOADS_ODD_PIXELS};
use crate::backends::{PixelWork, VectorWork, with_widest_vectors};
use crate::hints::{keep_branch_apart, keep_rolled, opaque_pointer};
use crate::op::forms::{Phase, PixelOp, VectorOp};
use crate::op::shape::{Flat, Shape, Split};
use crate::rows::registers::per_pixel::{kept_scalar, read, write};
use crate::rows::registers::runs::{Cursor, by_runs};
use crate::vector::Lanes;

/// Invariant: for `'a`, the plane has rows of bytes of this size, which are readable and are not written.
#[derive(Clone, Copy)]
pub struct Alphas<'a> {
    pub(crate) plane: Plane,
    pub(crate) size: (u32, u32),
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Alphas<'a> {
    #[inline(always)]
    pub fn new(surface: &Surface<'a, A8>) -> Self {
        Self { plane: Plane::reading(&(*surface).into()), size: surface.size(), borrow: PhantomData }
    }

    /// # Safety
    /// The invariant must hold.
    #[inline(always)]
    pub unsafe fn of_plane(plane: Plane, size: (u32, u32)) -> Self {
        Self { plane, size, borrow: PhantomData }
    }
}

/// Invariant: the rows are in place and have 16-bit pixels, and the alphas cover them.
pub(crate) struct MaskedWork<'a, S, O> {
    op: O,
    rows: &'a Rows<'a>,
    alphas: Plane,
    colours: PhantomData<S>,
}

impl<'a, S: Packing, O: PixelOp> MaskedWork<'a, S, O> {
    #[inline(always)]
    pub fn new(op: O, rows: &'a Rows<'a>, alphas: Alphas<'a>) -> Result<Self, Error> {
        assert!(
            [rows.src_bytes, rows.dst_bytes, S::BYTES, O::Dst::BYTES] == [2; 4],
            "an op must fit its surfaces"
        );
        if rows.height > 0 {
            Error::check_same_size(rows.planes().0, alphas.size)?;
        }
        assert!(rows.is_in_place(), "a masked op has no third surface");
        Ok(Self { op, rows, alphas: alphas.plane, colours: PhantomData })
    }

    /// Calls `blend` with each row's source, alphas and output.
    #[inline(always)]
    fn each_row(&self, blend: impl Fn(&[u8], &[u8], &mut [u8])) {
        let Rows { src, out, width, height, .. } = *self.rows;
        for y in 0..height {
            // SAFETY: by the invariants, each plane has this row, and only `out` is written.
            unsafe {
                let alphas = from_raw_parts(self.alphas.at(0, y), width);
                blend(
                    from_raw_parts(src.at(0, y), 2 * width),
                    alphas,
                    from_raw_parts_mut(out.at(0, y), 2 * width),
                );
            }
        }
    }
}

/// A place in the source, the alphas and the output. With `ALIGNED`, the pixels are.
#[derive(Clone, Copy)]
struct Place<S, O, const ALIGNED: bool> {
    op: O,
    colours: PhantomData<S>,
    src: *const u8,
    alphas: *const u8,
    out: *mut u8,
}

impl<S: Packing, O: PixelOp, const ALIGNED: bool> Place<S, O, ALIGNED> {
    /// # Safety
    /// The row must have a pixel `x`.
    #[inline(always)]
    unsafe fn copy(self, x: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            write::<O::Dst, ALIGNED>(
                kept_scalar(read::<S, ALIGNED>(self.src.add(2 * x))),
                self.out.add(2 * x),
            )
        };
    }
}

impl<S: Packing, O: PixelOp, const ALIGNED: bool> Cursor for Place<S, O, ALIGNED> {
    const HAS_COVERAGE: bool = true;
    const HAS_ROW: bool = O::HAS_ROW;

    #[inline(always)]
    fn coverage(self) -> *const u8 {
        self.alphas
    }

    #[inline(always)]
    fn out(self) -> *mut u8 {
        self.out
    }

    #[inline(always)]
    fn moved(self, pixels: usize) -> Self {
        let moved = |at: *const u8, bytes: usize| opaque_pointer(at.wrapping_add(bytes).cast_mut());
        Self {
            src: moved(self.src, 2 * pixels),
            alphas: moved(self.alphas, pixels),
            out: moved(self.out, 2 * pixels),
            ..self
        }
    }

    #[inline(always)]
    fn has_solid(self) -> bool {
        self.op.is_solid(joined(0, 255))
    }

    #[inline(always)]
    unsafe fn blend(self, x: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.alphas.add(x).read() {
                0 => {}
                255 if self.has_solid() => {
                    self.copy(x);
                    keep_branch_apart();
                }
                alpha => {
                    let (s, out) = (read::<S, ALIGNED>(self.src.add(2 * x)), self.out.add(2 * x));
                    let blended =
                        self.op.scalar(joined(s, alpha), read::<O::Dst, ALIGNED>(out), Phase::START);
                    write::<O::Dst, ALIGNED>(kept_scalar(blended), out);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn store_four_solid(self) {
        // SAFETY: the caller's promise.
        unsafe {
            if LOADS_ODD_PIXELS && S::BIG_ENDIAN == O::Dst::BIG_ENDIAN {
                return self
                    .out
                    .cast::<[u32; 2]>()
                    .write_unaligned(self.src.cast::<[u32; 2]>().read_unaligned());
            }
            self.copy(0);
            self.copy(1);
            self.copy(2);
            self.copy(3);
        }
    }

    #[inline(always)]
    unsafe fn row(self, pixels: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            let (src, alphas) = (from_raw_parts(self.src, 2 * pixels), from_raw_parts(self.alphas, pixels));
            self.op.row(src, alphas, from_raw_parts_mut(self.out, 2 * pixels));
        }
    }
}

#[inline(always)]
fn joined(colour: u32, alpha: u8) -> u32 {
    colour | u32::from(alpha) << 16
}

#[inline(always)]
fn plainly<S: Packing, O: PixelOp>(op: O, src: &[u8], alphas: &[u8], out: &mut [u8]) {
    for ((s, &alpha), d) in src.chunks_exact(2).zip(alphas).zip(out.chunks_exact_mut(2)) {
        O::Dst::write(op.pixel(joined(S::read(s), alpha), O::Dst::read(d), Phase::START), d);
    }
}

impl<S: Packing, O: PixelOp> PixelWork for MaskedWork<'_, S, O> {
    #[inline(never)]
    fn scalar(self) {
        self.each_row(|src, alphas, out| {
            let at = Place::<S, O, false> {
                op: self.op,
                colours: PhantomData,
                src: src.as_ptr(),
                alphas: alphas.as_ptr(),
                out: out.as_mut_ptr(),
            };
            for x in 0..alphas.len() {
                // SAFETY: the rows have one width.
                unsafe { at.blend(x) };
                keep_rolled();
            }
        });
    }

    #[inline(never)]
    fn swar(self) {
        let Rows { src, out, .. } = self.rows;
        if !LOADS_ODD_PIXELS
            && (src.top.addr() | out.top.addr() | (src.stride | out.stride) as usize) & 1 == 1
        {
            return self.scalar();
        }
        let op = self.op;
        self.each_row(|src, alphas, out| {
            let (src, out) = (src.as_ptr(), out.as_mut_ptr());
            let at = Place::<S, O, { !LOADS_ODD_PIXELS }> {
                op,
                colours: PhantomData,
                src,
                alphas: alphas.as_ptr(),
                out,
            };
            // SAFETY: the rows have one width, and alignment is claimed only where it was found.
            unsafe { by_runs(at, alphas.len()) };
        });
    }

    #[inline(never)]
    fn autovec(self, is_named: bool) {
        with_widest_vectors(
            is_named,
            #[inline(always)]
            move || {
                self.each_row(
                    #[inline(always)]
                    |src, alphas, out| plainly::<S, O>(self.op, src, alphas, out),
                );
            },
        );
    }
}

impl<S: Packing, O: VectorOp<SrcShape = Split, DstShape = Flat<<O as PixelOp>::Dst>>> VectorWork
    for MaskedWork<'_, S, O>
{
    #[inline(never)]
    fn vector<V: Lanes>(self, token: V::Token) {
        V::vectorize(
            token,
            #[inline(always)]
            move || {
                self.each_row(
                    #[inline(always)]
                    |src, alphas, out| by_blocks::<V, S, O>(token, self.op, src, alphas, out),
                );
            },
        );
    }

    /// Where there are vectors, the narrowest must take whatever the others leave.
    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        BUILD_HAS_VECTORS && V::BYTES <= 16 || self.rows.width >= V::BYTES / 2
    }
}

#[inline(always)]
fn by_blocks<V: Lanes, S: Packing, O: VectorOp<SrcShape = Split, DstShape = Flat<<O as PixelOp>::Dst>>>(
    token: V::Token,
    op: O,
    src: &[u8],
    alphas: &[u8],
    out: &mut [u8],
) {
    let pixels = V::BYTES / 2;
    let Some(last_x) = alphas.len().checked_sub(pixels) else {
        let [mut few_src, mut few_alphas, mut few_out] = [[0; 64]; 3];
        few_src[..src.len()].copy_from_slice(src);
        few_alphas[..alphas.len()].copy_from_slice(alphas);
        few_out[..out.len()].copy_from_slice(out);
        Flat::<O::Dst>::store::<V>(
            block::<V, S, O>(token, op, &few_src, &few_alphas, &few_out),
            &mut few_out,
        );
        return out.copy_from_slice(&few_out[..out.len()]);
    };
    // The last block may overlap its neighbour, so it is computed before anything is stored.
    let last = block::<V, S, O>(token, op, &src[2 * last_x..], &alphas[last_x..], &out[2 * last_x..]);
    let blocks =
        src.chunks_exact(V::BYTES).zip(alphas.chunks_exact(pixels)).zip(out.chunks_exact_mut(V::BYTES));
    for ((src, alphas), out) in blocks.take(last_x.div_ceil(pixels)) {
        Flat::<O::Dst>::store::<V>(block::<V, S, O>(token, op, src, alphas, out), out);
    }
    Flat::<O::Dst>::store::<V>(last, &mut out[2 * last_x..]);
}

#[inline(always)]
fn block<V: Lanes, S: Packing, O: VectorOp<SrcShape = Split, DstShape = Flat<<O as PixelOp>::Dst>>>(
    token: V::Token,
    op: O,
    src: &[u8],
    alphas: &[u8],
    dst: &[u8],
) -> V {
    let (s, d) = (Flat::<S>::load::<V>(token, src), Flat::<O::Dst>::load::<V>(token, dst));
    op.vector::<V>([s, V::load_widened(token, alphas)], d, Phase::START)
}
