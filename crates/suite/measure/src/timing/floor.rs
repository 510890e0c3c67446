//! The floor: the fastest of several loops that read and write the same bytes as a kernel, and only XOR them.
//!
//! It shares no loop or dispatch with the kernels, or a slowdown there would cancel out.

use blit_lanes::backends::with_widest_vectors;

use super::Workload;
use crate::prelude::*;
use crate::{Bound, Call, Frame, Job, Layout, Route, Variant};

/// The rows of one rectangle. `S` and `D` below are the bytes of `src` and of the others in a unit.
#[derive(Clone, Copy)]
struct Rectangle {
    src: *const u8,
    dst: *const u8,
    out: *mut u8,
    src_pitch: usize,
    pitch: usize,
    units: usize,
    count: usize,
    /// Whether to store past the caches. It needs one row, whose output is aligned to 64.
    streams: bool,
    /// Whether to ask for each line well before it is needed.
    fetches_ahead: bool,
    /// Whether to take four words a turn. In the first-level cache, the loop's branch can be the limit.
    unrolls: bool,
}

/// A register's worth of bytes.
trait Chunk: Copy {
    const ONES: Self;
    type Half: Chunk;
    /// # Safety
    /// The CPU must have the word's instructions.
    unsafe fn xor(self, other: Self) -> Self;
    /// # Safety
    /// As for `xor`, and `to` must be writable and aligned.
    unsafe fn stream(self, to: *mut Self);
}

// A macro, because each word has its own instruction.
macro_rules! words {
    ($($word:ty, $half:ty, $xor:path, $stream:path;)*) => {$(
        impl Chunk for $word {
            // SAFETY: any bytes are a valid word, and none is larger than 64.
            const ONES: Self = unsafe { core::mem::transmute_copy(&[255_u8; 64]) };
            type Half = $half;
            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn xor(self, other: Self) -> Self {
                // SAFETY: the caller's promise.
                unsafe { $xor(self, other) }
            }
            #[inline(always)]
            unsafe fn stream(self, to: *mut Self) {
                // SAFETY: the caller's promise.
                unsafe { $stream(to, self) }
            }
        }
    )*};
}

#[cfg(target_arch = "aarch64")]
use core::arch::aarch64::{uint8x16_t as Narrow, veorq_u8 as xor_narrow};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use core::arch::x86_64::{
    __m128i as Narrow, __m256i, __m512i, _mm_xor_si128 as xor_narrow, _mm256_xor_si256, _mm512_xor_si512,
};
#[cfg(not(any(all(target_arch = "x86_64", target_feature = "sse2"), target_arch = "aarch64")))]
type Narrow = [u32; 4];

#[cfg(not(any(all(target_arch = "x86_64", target_feature = "sse2"), target_arch = "aarch64")))]
#[inline(always)]
fn xor_narrow(first: Narrow, second: Narrow) -> Narrow {
    [first[0] ^ second[0], first[1] ^ second[1], first[2] ^ second[2], first[3] ^ second[3]]
}

fn xor_integers<T: core::ops::BitXor<Output = T>>(first: T, second: T) -> T {
    first ^ second
}

words! {
    u8, u8, xor_integers, core::ptr::write;
    u64, u8, xor_integers, core::ptr::write;
    Narrow, u64, xor_narrow, core::ptr::write;
}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
words! {
    __m256i, Narrow, _mm256_xor_si256, core::arch::x86_64::_mm256_stream_si256;
    __m512i, __m256i, _mm512_xor_si512, core::arch::x86_64::_mm512_stream_si512;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Four<W>([W; 4]);

impl<W: Chunk> Chunk for Four<W> {
    const ONES: Self = Self([W::ONES; 4]);
    type Half = W;

    #[inline(always)]
    unsafe fn xor(mut self, other: Self) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            // SAFETY: the caller's promise.
            *word = unsafe { word.xor(other) };
        }
        self
    }

    #[inline(always)]
    unsafe fn stream(self, to: *mut Self) {
        for (index, word) in self.0.into_iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { word.stream(to.cast::<W>().add(index)) }
        }
    }
}

#[inline(always)]
#[allow(unused_variables, reason = "only x86 fetches ahead")]
fn fetch_ahead(at: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: a prefetch accesses nothing, whatever its address.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(at.wrapping_add(1024).cast());
    }
}

/// One block is `S` words of the source and `D` of the destination, which is read if `READS`.
///
/// # Safety
/// The rows must be valid and hold a block, and the CPU must have the word's instructions.
#[inline(always)]
unsafe fn xor_rows<W: Chunk, const S: usize, const D: usize, const READS: bool, const STREAMS: bool>(
    rows: Rectangle,
) {
    let block = size_of::<W>();
    // SAFETY: the caller's promise, and no block starts after a row's last one.
    unsafe {
        for y in 0..rows.count {
            let (src, dst, out) = (
                rows.src.add(y * rows.src_pitch),
                rows.dst.add(y * rows.pitch),
                rows.out.add(y * rows.pitch),
            );
            let last = rows.units - block;
            let final_words = xor_block::<W, S, D, READS>(src.add(S * last), dst.add(D * last));
            let mut at = 0;
            while at < last {
                if rows.fetches_ahead {
                    (0..S).for_each(|index| fetch_ahead(src.add(S * at + index * block)));
                    (0..D).filter(|_| READS).for_each(|index| fetch_ahead(dst.add(D * at + index * block)));
                    (0..D)
                        .filter(|_| !STREAMS)
                        .for_each(|index| fetch_ahead(out.add(D * at + index * block)));
                }
                let words = xor_block::<W, S, D, READS>(src.add(S * at), dst.add(D * at));
                for (index, word) in words.into_iter().enumerate() {
                    let to = out.add(D * at).cast::<W>().add(index);
                    if STREAMS { word.stream(to) } else { to.write_unaligned(word) }
                }
                at += block;
            }
            out.add(D * last).cast::<[W; D]>().write_unaligned(final_words);
        }
    }
}

/// # Safety
/// As for [`xor_rows`], with a block at each pointer.
#[inline(always)]
unsafe fn xor_block<W: Chunk, const S: usize, const D: usize, const READS: bool>(
    src: *const u8,
    dst: *const u8,
) -> [W; D] {
    // SAFETY: the caller's promise.
    unsafe {
        // Starting from ones keeps a plain copy from becoming a call to `memcpy`.
        let mut words = [W::ONES; D];
        for index in 0..S {
            words[index % D] = words[index % D].xor(src.cast::<W>().add(index).read_unaligned());
        }
        for (index, word) in words.iter_mut().enumerate().filter(|_| READS) {
            *word = word.xor(dst.cast::<W>().add(index).read_unaligned());
        }
        words
    }
}

/// Takes the widest word that the rows hold.
///
/// # Safety
/// The rows must be valid and not empty, and the CPU must have the word's instructions.
#[inline(always)]
unsafe fn xor_fitted<W: Chunk, const S: usize, const D: usize, const READS: bool>(rows: Rectangle) {
    // SAFETY: the caller's promise, and each arm's rows hold its block.
    unsafe {
        match rows.units {
            units if rows.streams && units >= size_of::<W>() => xor_rows::<W, S, D, READS, true>(rows),
            // Other sizes have several words in a block already.
            units if const { S <= 1 && D == 1 } && rows.unrolls && units >= size_of::<Four<W>>() => {
                xor_rows::<Four<W>, S, D, READS, false>(Rectangle { fetches_ahead: false, ..rows });
            }
            units if units >= size_of::<W>() => xor_rows::<W, S, D, READS, false>(rows),
            units if units >= size_of::<W::Half>() => xor_rows::<W::Half, S, D, READS, false>(rows),
            16.. => xor_rows::<Narrow, S, D, READS, false>(rows),
            8.. => xor_rows::<u64, S, D, READS, false>(rows),
            _ => xor_rows::<u8, S, D, READS, false>(rows),
        }
    }
}

type Loop = unsafe fn(Rectangle);

/// A loop for each instruction set that the CPU has, from the widest. The wider is not always faster.
fn loops<const S: usize, const D: usize, const READS: bool>() -> Vec<Loop> {
    let baseline: Loop = xor_fitted::<Narrow, S, D, READS>;
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        use pulp::x86::{V3, V4};
        unsafe fn avx2<const S: usize, const D: usize, const READS: bool>(rows: Rectangle) {
            // SAFETY: this function's own contract is the same.
            unsafe {
                V3::new_unchecked().vectorize(
                    #[inline(always)]
                    || xor_fitted::<__m256i, S, D, READS>(rows),
                )
            }
        }
        unsafe fn avx512<const S: usize, const D: usize, const READS: bool>(rows: Rectangle) {
            // SAFETY: this function's own contract is the same.
            unsafe {
                V4::new_unchecked().vectorize(
                    #[inline(always)]
                    || xor_fitted::<__m512i, S, D, READS>(rows),
                )
            }
        }
        if V4::is_available() {
            return vec![avx512::<S, D, READS>, avx2::<S, D, READS>, baseline];
        } else if V3::is_available() {
            return vec![avx2::<S, D, READS>, baseline];
        }
    }
    /// 32-bit ARM has its vectors only where they are turned on.
    unsafe fn on_vectors<const S: usize, const D: usize, const READS: bool>(rows: Rectangle) {
        with_widest_vectors(
            true,
            // SAFETY: this function's own contract is the same.
            #[inline(always)]
            move || unsafe { xor_fitted::<Narrow, S, D, READS>(rows) },
        );
    }
    if const { cfg!(target_arch = "arm") } {
        vec![on_vectors::<S, D, READS>, baseline]
    } else {
        vec![baseline]
    }
}

/// The loops for pixels of these sizes, and the bytes of the destination in their unit.
fn loops_for<const READS: bool>(src_bytes: usize, dst_bytes: usize) -> (Vec<Loop>, usize) {
    match (src_bytes, dst_bytes) {
        (0, _) => (loops::<0, 1, READS>(), 1),
        (1, 2) | (2, 4) => (loops::<1, 2, READS>(), 2),
        (1, 3) => (loops::<1, 3, READS>(), 3),
        (1, 4) => (loops::<1, 4, READS>(), 4),
        (2, 3) => (loops::<2, 3, READS>(), 3),
        (3, 2) => (loops::<3, 2, READS>(), 2),
        (3, 4) => (loops::<3, 4, READS>(), 4),
        (4, 2) => (loops::<2, 1, READS>(), 1),
        (4, 3) => (loops::<4, 3, READS>(), 3),
        _ => {
            assert_eq!(src_bytes, dst_bytes, "the floor has no loop for these pixel sizes");
            (loops::<1, 1, READS>(), 1)
        }
    }
}

/// The name of the routes that use 512-bit vectors.
pub(super) const WIDEST: &str = "512 bits";

/// The bytes of output from which a blit's buffers may not all fit in the first-level cache.
const BEYOND_FIRST_CACHE: usize = 16 << 10;

/// The bytes that a job moves. Jobs that move the same bytes have one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Traffic {
    workload: Workload,
    /// Of a pixel of the source and of the destination.
    sizes: (usize, usize),
    reads_destination: bool,
}

impl Traffic {
    pub fn of(job: &Job, workload: Workload) -> Self {
        // A source that is repacked has fewer bytes than its frame. Less than one a pixel counts as none.
        let src_bytes = match job.variant {
            Variant { is_masked: true, .. } => {
                job.source_as_it_lies().map_or(0, |colours| colours.bytes() + 1).min(4)
            }
            Variant { packed_bits: Some(_), .. } => 0,
            _ if job.zoom() > 1 => 0,
            _ => job.source_bytes(),
        };
        Self { workload, sizes: (src_bytes, job.format.bytes()), reads_destination: job.reads_destination() }
    }
}

pub fn routes(Traffic { workload, sizes, reads_destination }: Traffic) -> Vec<Route> {
    let pick = if reads_destination { loops_for::<true> } else { loops_for::<false> };
    let (loops, unit_bytes) = pick(sizes.0, sizes.1);
    let is_x86 = cfg!(target_arch = "x86_64");
    let bytes = if workload.piece.is_some() { 0 } else { workload.pixels() * sizes.1 };
    let plain = |&run: &Loop| Way { run, streams: false, fetches_ahead: false, unrolls: false };
    let mut ways: Vec<Way> = loops.iter().map(plain).collect();
    let has_unrolled_loop = sizes.0 == 0 || sizes.0 == sizes.1;
    if has_unrolled_loop && (1..BEYOND_FIRST_CACHE).contains(&bytes) {
        ways.extend(loops.iter().take(2).map(|run| Way { unrolls: true, ..plain(run) }));
    }
    if is_x86 && bytes >= BEYOND_FIRST_CACHE {
        ways.extend(loops.iter().take(2).map(|run| Way { fetches_ahead: true, ..plain(run) }));
    }
    if is_x86 && bytes >= 4 << 20 {
        for &run in loops.iter().take(2) {
            ways.extend([false, true].map(|fetches_ahead| Way {
                streams: true,
                fetches_ahead,
                ..plain(&run)
            }));
        }
    }
    if sizes.0 == sizes.1 && !reads_destination {
        ways.extend([copy_rows::<{ usize::MAX }> as Loop, copy_rows::<{ 64 << 10 }>].iter().map(plain));
    }
    let route = |way: Way| {
        // Only a CPU with AVX-512 has three instruction sets.
        let is_widest = loops.len() == 3 && core::ptr::fn_addr_eq(way.run, loops[0]);
        Route::new(if is_widest { WIDEST } else { "" }, move |mut call| {
            if call.src.layout.pixel_bytes != sizes.0 {
                let layout = Layout::tight((call.out.width, call.out.height), sizes.0);
                call.src = Frame { bytes: &call.src.bytes[..layout.length()], layout };
            }
            Ok(bind(call, way, sizes, unit_bytes))
        })
    };
    ways.into_iter().map(route).collect()
}

#[derive(Clone, Copy)]
struct Way {
    run: Loop,
    streams: bool,
    fetches_ahead: bool,
    unrolls: bool,
}

/// `memcpy` picks its method by the length, so it is tried on whole rows and on pieces.
///
/// # Safety
/// The rows must be valid, with a unit of one byte on both sides.
unsafe fn copy_rows<const PIECE: usize>(rows: Rectangle) {
    for y in 0..rows.count {
        for at in (0..rows.units).step_by(PIECE) {
            // SAFETY: the caller's promise, and a source never overlaps the output.
            unsafe {
                let to = rows.out.add(y * rows.pitch + at);
                rows.src.add(y * rows.src_pitch + at).copy_to_nonoverlapping(to, PIECE.min(rows.units - at));
            }
        }
    }
}

fn bind(call: Call<'_>, way: Way, sizes: (usize, usize), unit_bytes: usize) -> Bound<'_> {
    let Way { run, streams, fetches_ahead, unrolls } = way;
    let (src, layout) = (call.src, call.out);
    let fits = move |frame: Frame<'_>, pixel_bytes: usize| {
        let Layout { width, height, pitch, .. } = frame.layout;
        (width, height, frame.layout.pixel_bytes) == (layout.width, layout.height, pixel_bytes)
            && pitch >= width as usize * pixel_bytes
            && frame.bytes.len() >= frame.layout.length()
    };
    assert!(fits(src, sizes.0) && call.dst.is_none_or(|dst| dst.layout == layout && fits(dst, sizes.1)));
    // The order of the rows changes nothing that the floor measures.
    let [src_layout, layout] = [src.layout, layout].map(|layout| Layout { bottom_up: false, ..layout });
    let is_tight = |layout: Layout| layout.pitch == layout.width as usize * layout.pixel_bytes;
    let rows_join = is_tight(src_layout) && is_tight(layout);
    assert!(call.regions.iter().all(|rect| {
        rect.width > 0
            && rect.height > 0
            && rect.x + rect.width <= layout.width
            && rect.y + rect.height <= layout.height
    }));
    let units_in_pixel = sizes.1 / unit_bytes;
    Box::new(move |out| {
        assert!(fits(Frame { bytes: out, layout }, sizes.1));
        let out = out.as_mut_ptr();
        let dst = call.dst.map_or(out.cast_const(), |dst| dst.bytes.as_ptr());
        for rect in call.regions {
            let (at, width, height) =
                (layout.offset(rect.x, rect.y), rect.width as usize, rect.height as usize);
            let (pixels, count) =
                if rows_join && rect.width == layout.width { (width * height, 1) } else { (width, height) };
            // SAFETY: the assertions put the rectangle inside all three frames, whose pixel sizes
            // chose the loop, and `loops` checked its instructions.
            unsafe {
                run(Rectangle {
                    src: src.bytes.as_ptr().add(src_layout.offset(rect.x, rect.y)),
                    dst: dst.add(at),
                    out: out.add(at),
                    src_pitch: src.layout.pitch,
                    pitch: layout.pitch,
                    units: pixels * units_in_pixel,
                    count,
                    streams: streams && count == 1 && out.add(at).addr().is_multiple_of(64),
                    fetches_ahead,
                    unrolls,
                });
            }
        }
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if streams {
            // SAFETY: every x86-64 CPU has it.
            unsafe { core::arch::x86_64::_mm_sfence() };
        }
        Ok(())
    })
}
