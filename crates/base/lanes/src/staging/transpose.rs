//! Exchanges rows with columns.
//!
//! Reading down a column uses a few bytes of each cache line. So this takes square blocks:
//!
//! ```text
//! for each band of 32 source rows:
//!     for each block of N x N pixels across it, where N pixels fill 128 bits:
//!         load its N rows
//!         log2(N) times: interleave the first half of them with the second half
//!         store them as N rows of the output
//! ```
//!
//! A wider vector takes a block in each 128 bits, one below another. An ordinary register takes 2 x 2 pixels of 16 bits.
//! Pixels of 1 or 3 bytes are moved singly on every backend.

use super::moves::{AnyPixels, Move, get, put};
use crate::arch::STRICT_ALIGNMENT;
use crate::backends::{Backend, PixelWork, VectorWork, with_widest_vectors};
use crate::dispatch::Dispatch;
use crate::hints::{keep_rolled, keep_scalar};
use crate::op::plane::Plane;
use crate::vector::Lanes;

/// The source rows in a band. They fill whole cache lines of the output.
const BAND: usize = 32;

/// # Safety
/// The move must be valid. The backend must be available, or nothing is written.
pub(super) unsafe fn run(work: &Move, backend: Option<Backend>) {
    backend.run(Transposing(work)).unwrap_or_default();
}

/// Invariant: the move is valid.
#[derive(Clone, Copy)]
struct Transposing<'a>(&'a Move);

impl Move {
    /// The part that writes these columns and rows of the output.
    #[inline(always)]
    fn transposed_part(&self, (x, y): (usize, usize), (width, height): (usize, usize)) -> Self {
        let from = Plane { top: self.from.at(y * self.pixel_bytes, x), ..self.from };
        let to = Plane { top: self.to.at(x * self.pixel_bytes, y), ..self.to };
        Self { from, to, width, height, ..*self }
    }
}

#[derive(Clone, Copy)]
struct Singly<const MAY_VECTORISE: bool>;

impl<const MAY_VECTORISE: bool> AnyPixels for Singly<MAY_VECTORISE> {
    #[inline(always)]
    unsafe fn run<Pixel: Copy>(self, work: &Move) {
        let Move { from, to, width, height, .. } = *work;
        let mut left = 0;
        while left < width {
            let count = BAND.min(width - left);
            for y in 0..height {
                let (mut from, to) = (from.at(y * size_of::<Pixel>(), left), to.at(0, y).cast::<Pixel>());
                for x in left..left + count {
                    // SAFETY: the caller's promise.
                    unsafe { put(get(from.cast::<Pixel>()), to.add(x)) };
                    from = from.wrapping_offset(work.from.stride);
                    if MAY_VECTORISE { keep_rolled() } else { keep_scalar() }
                }
            }
            left += count;
        }
    }
}

impl PixelWork for Transposing<'_> {
    #[inline(never)]
    fn scalar(self) {
        // SAFETY: by the invariant.
        unsafe { self.0.run(Singly::<false>) };
    }

    #[inline(never)]
    fn swar(self) {
        let work = self.0;
        if work.pixel_bytes != 2 || STRICT_ALIGNMENT && !work.is_aligned(4) {
            return self.scalar();
        }
        let (width, height) = (work.width & !7, work.height & !1);
        for y in (0..if width == 0 { 0 } else { height }).step_by(2) {
            let Move { from, to, .. } = work.transposed_part((0, y), (width, 2));
            // SAFETY: by the invariant, the source has these two columns, and the output these two rows.
            unsafe { two_rows(from.top, from.stride, [to.top, to.at(0, 1)], to.top.add(2 * width)) };
        }
        Transposing(&work.transposed_part((width, 0), (work.width - width, height))).scalar();
        Transposing(&work.transposed_part((0, height), (work.width, work.height - height))).scalar();
    }

    #[inline(never)]
    fn autovec(self, is_named: bool) {
        with_widest_vectors(
            is_named,
            // SAFETY: by the invariant.
            #[inline(always)]
            move || unsafe { self.0.run(Singly::<true>) },
        );
    }
}

/// Writes two rows of 16-bit pixels, up to the `end` of the upper, from two columns.
///
/// # Safety
/// The rows must have a multiple of 8 pixels above 0, and the columns as many. If alignment is strict, every row of
/// both must start on a word.
#[cfg(not(cortex_m0))]
#[inline(never)]
unsafe fn two_rows(mut columns: *mut u8, stride: isize, [mut upper, mut lower]: [*mut u8; 2], end: *mut u8) {
    use crate::hints::opaque_pointer;
    use crate::op::word;

    // SAFETY: the caller's promise.
    unsafe {
        loop {
            let mut block = |index: usize| {
                let word_at = |at: *mut u8| u32::from_le(get(at.cast::<u32>()));
                let (first, second) = (word_at(columns), word_at(columns.wrapping_offset(stride)));
                columns =
                    opaque_pointer(opaque_pointer(columns.wrapping_offset(stride)).wrapping_offset(stride));
                let [first, second] = word::transposed_halves(first, second);
                put(first.to_le(), upper.cast::<u32>().add(index));
                put(second.to_le(), lower.cast::<u32>().add(index));
            };
            block(0);
            block(1);
            block(2);
            block(3);
            (upper, lower) = (opaque_pointer(upper.add(16)), opaque_pointer(lower.add(16)));
            if upper == end {
                return;
            }
            keep_scalar();
        }
    }
}

/// The same for the Cortex-M0, where the compiler runs out of low registers.
#[cfg(cortex_m0)]
#[inline(always)]
unsafe fn two_rows(columns: *mut u8, stride: isize, [upper, lower]: [*mut u8; 2], end: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe {
        core::arch::asm!(
            "mov r12, r3\n mov lr, r4\n 2:",
            ".rept 4",
            "ldr r3, [r0]\n add r0, r12\n ldr r4, [r0]\n add r0, r12",
            "lsrs r5, r3, #16\n eors r5, r4\n uxth r5, r5\n eors r4, r5\n lsls r5, r5, #16\n eors r3, r5",
            "stm r1!, {{r3}}\n stm r2!, {{r4}}",
            ".endr",
            "cmp r1, lr\n bne 2b",
            inout("r0") columns => _, inout("r1") upper => _, inout("r2") lower => _,
            inout("r3") stride => _, inout("r4") end => _, out("r5") _, out("r12") _, out("lr") _,
            options(nostack),
        );
    }
}

impl VectorWork for Transposing<'_> {
    #[inline(never)]
    fn vector<V: Lanes>(self, token: V::Token) {
        let work = self.0;
        if !holds_a_block::<V>(work) {
            return self.scalar();
        }
        V::vectorize(
            token,
            // SAFETY: by the invariant, and the move holds a block of pixels of this size.
            #[inline(always)]
            move || unsafe {
                if work.pixel_bytes == 2 {
                    by_blocks::<V, 8>(token, *work)
                } else {
                    by_blocks::<V, 4>(token, *work)
                }
            },
        );
    }

    /// Where there are vectors, the narrowest must take whatever the others leave.
    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        crate::arch::BUILD_HAS_VECTORS && V::BYTES <= 16 || holds_a_block::<V>(self.0)
    }
}

#[inline(always)]
fn holds_a_block<V: Lanes>(&Move { pixel_bytes, width, height, .. }: &Move) -> bool {
    matches!(pixel_bytes, 2 | 4) && width * pixel_bytes >= V::BYTES && height * pixel_bytes >= 16
}

/// The last block of a row or a column may overlap its neighbour, which only writes some pixels twice.
///
/// # Safety
/// The move must be valid and hold a block, with `N` pixels in 128 bits.
#[inline(always)]
unsafe fn by_blocks<V: Lanes, const N: usize>(token: V::Token, work: Move) {
    let work = Move { pixel_bytes: 16 / N, ..work };
    let block_width = V::BYTES / work.pixel_bytes;
    let (last_x, last_y) = (work.width - block_width, work.height - N);
    let mut left = 0;
    while left < work.width {
        let (right, mut y) = (work.width.min(left + BAND), 0);
        while y < work.height {
            let mut x = left;
            while x < right {
                let Move { from, to, .. } =
                    work.transposed_part((x.min(last_x), y.min(last_y)), (block_width, N));
                // SAFETY: the block lies in the move.
                unsafe { block::<V, N>(token, from, to) };
                x += block_width;
            }
            y += N;
        }
        left = right;
    }
}

/// # Safety
/// `to` must be writable for `N` rows of a vector, and `from` readable for the pixels that become those.
#[inline(always)]
unsafe fn block<V: Lanes, const N: usize>(token: V::Token, from: Plane, to: Plane) {
    // SAFETY: the caller's promise.
    unsafe {
        if V::gathers_columns(from.top, from.stride, 16 / N) {
            for y in 0..N {
                let column = V::load_column(token, from.at(y * (16 / N), 0), from.stride, 16 / N);
                put_vector(column, to.at(0, y));
            }
            return;
        }
        // It is written out, since the compiler for 32-bit ARM would keep the rows of a loop in memory.
        let step = from.stride.wrapping_mul(N as isize);
        let [a, b, c, d] = four_rows::<V>(token, from, 0, step);
        if N == 4 {
            return store_rows(to, 0, zipped(zipped([a, b, c, d], 4), 4));
        }
        let [e, f, g, h] = four_rows::<V>(token, from, 4, step);
        let ([a, c, e, g], [b, d, f, h]) =
            (zipped(zipped([a, c, e, g], 2), 2), zipped(zipped([b, d, f, h], 2), 2));
        store_rows(to, 0, zipped([a, c, b, d], 2));
        store_rows(to, 4, zipped([e, g, f, h], 2));
    }
}

/// Interleaves the first two rows with the last two.
#[inline(always)]
fn zipped<V: Lanes>([a, b, c, d]: [V; 4], lane_bytes: usize) -> [V; 4] {
    let ([first, second], [third, fourth]) = (a.interleave(c, lane_bytes), b.interleave(d, lane_bytes));
    [first, second, third, fourth]
}

/// # Safety
/// As for [`Lanes::load_parts`], from each of these rows.
#[inline(always)]
unsafe fn four_rows<V: Lanes>(token: V::Token, from: Plane, y: usize, step: isize) -> [V; 4] {
    // SAFETY: the caller's promise.
    unsafe {
        [
            V::load_parts(token, from.at(0, y), step),
            V::load_parts(token, from.at(0, y + 1), step),
            V::load_parts(token, from.at(0, y + 2), step),
            V::load_parts(token, from.at(0, y + 3), step),
        ]
    }
}

/// # Safety
/// Each of these rows must be writable for a vector.
#[inline(always)]
unsafe fn store_rows<V: Lanes>(to: Plane, y: usize, [a, b, c, d]: [V; 4]) {
    // SAFETY: the caller's promise.
    unsafe {
        put_vector(a, to.at(0, y));
        put_vector(b, to.at(0, y + 1));
        put_vector(c, to.at(0, y + 2));
        put_vector(d, to.at(0, y + 3));
    }
}

/// A tile's buffer may be uninitialised, so no slice may cover it. The array stays in a register.
///
/// # Safety
/// A vector must be writable there.
#[inline(always)]
unsafe fn put_vector<V: Lanes>(vector: V, at: *mut u8) {
    let mut bytes = [0; 64];
    vector.store(&mut bytes);
    // SAFETY: the caller's promise.
    unsafe { at.copy_from_nonoverlapping(bytes.as_ptr(), V::BYTES) };
}
