//! Coverage of 1, 2 or 4 bits a pixel. It is unpacked onto the stack, so no kernel needs a second loop.

use core::mem::MaybeUninit;

use blit_pixels::packing::{BitFields, FourBytes, OneByte};
use blit_pixels::{Error, Rect};

use crate::arch::BUILD_HAS_VECTORS;
use crate::dispatch::{Chosen, Dispatch};
use crate::hints::keep_rolled;
use crate::op::forms::{Phase, PixelOp, VectorOp};
use crate::op::plane::Plane;
use crate::op::shape::{Flat, Split, Widened};
use crate::rows::{FrameWork, Rows};
use crate::vector::Lanes;

/// Whole bytes are unpacked, which can add 7 pixels at each end.
pub(super) const MARGIN: usize = 8;

pub(super) type Unpack = fn(&Bits<'_>, Rect, &mut [MaybeUninit<u8>], Chosen) -> Plane;

/// Invariant: `bytes` holds every pixel, and `start` and `pitch` count pixels.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    /// A byte holds `1 << shift` pixels.
    shift: u32,
    start: usize,
    pitch: usize,
    size: (u32, u32),
}

impl<'a> Bits<'a> {
    /// The bytes that these pixels need. `start` and `pitch` are in bits.
    #[inline(never)]
    pub fn length(depth: u32, size: (u32, u32), start: usize, pitch: usize) -> Result<usize, Error> {
        if !matches!(depth, 1 | 2 | 4) || (start | pitch) & (depth as usize - 1) != 0 {
            return Err(Error::BadCoverage { depth, start, pitch });
        }
        if size.0 == 0 || size.1 == 0 {
            return Ok(0);
        }
        let too_large = Error::TooLarge { size };
        let row = (size.0 as usize).checked_mul(depth as usize).ok_or(too_large)?;
        if pitch < row {
            return Err(Error::BadCoverage { depth, start, pitch });
        }
        let end =
            pitch.checked_mul(size.1 as usize - 1).and_then(|last| last.checked_add(start)?.checked_add(row));
        Ok(end.ok_or(too_large)?.div_ceil(8))
    }

    #[inline]
    pub fn new(
        bytes: &'a [u8],
        depth: u32,
        size: (u32, u32),
        start: usize,
        pitch: usize,
    ) -> Result<Self, Error> {
        Error::check_length(Self::length(depth, size, start, pitch)?, bytes.len())?;
        let per_pixel = depth / 2;
        Ok(Self { bytes, shift: 3 - per_pixel, start: start >> per_pixel, pitch: pitch >> per_pixel, size })
    }

    #[inline]
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// How far apart unpacked rows of this width lie. They are unpacked in one go, with what lies between them, while
    /// that is little and fits in `room`.
    #[inline(always)]
    pub(super) fn stride_for(&self, (width, height): (usize, usize), room: usize) -> usize {
        if self.pitch <= 2 * width && self.pitch * height <= room { self.pitch } else { width + MARGIN }
    }

    /// Writes a rectangle to `stage`, as a byte for each pixel.
    pub(super) fn unpack_rect(
        bits: &Bits<'_>,
        rect: Rect,
        stage: &mut [MaybeUninit<u8>],
        backend: Chosen,
    ) -> Plane {
        let (width, height) = (rect.width as usize, rect.height as usize);
        let stride = bits.stride_for((width, height), stage.len() - 2 * MARGIN);
        if height > 0 {
            let first = bits.start + rect.y as usize * bits.pitch + rect.x as usize;
            let (runs, pixels) =
                if stride == bits.pitch { (1, (height - 1) * stride + width) } else { (height, width) };
            for run in 0..runs {
                bits.unpack(first + run * bits.pitch, pixels, &mut stage[run * stride..], backend);
            }
        }
        Plane { top: stage[MARGIN..].as_mut_ptr().cast(), stride: stride as isize }
    }
}

/// For each value of so many bits, its `PIXELS` pixels as bytes, the highest first.
const fn table<const ENTRIES: usize, const PIXELS: usize>() -> [[u8; PIXELS]; ENTRIES] {
    let depth = ENTRIES.ilog2() as usize / PIXELS;
    let max = (1 << depth) - 1;
    let mut table = [[0; PIXELS]; ENTRIES];
    let mut cell = 0;
    while cell < ENTRIES * PIXELS {
        let (entry, pixel) = (cell / PIXELS, cell % PIXELS);
        table[entry][pixel] = ((entry >> (depth * (PIXELS - 1 - pixel)) & max) * (255 / max)) as u8;
        cell += 1;
    }
    table
}

/// Only the commonest depth gets a table of whole bytes, which costs flash.
static OF_4_BITS: [[u8; 2]; 256] = table();
static OF_2_BITS: [[u8; 2]; 16] = table();
static OF_1_BIT: [[u8; 4]; 16] = table();
/// Only a build with vectors has the room for it.
static EIGHT_OF_1_BIT: [[u8; 8]; 256] = table();

impl Bits<'_> {
    /// Writes `count` pixels from pixel `first` to `stage[MARGIN..]`, and their neighbours in a byte around them.
    #[inline(never)]
    fn unpack(&self, first: usize, count: usize, stage: &mut [MaybeUninit<u8>], backend: Chosen) {
        let bytes = &self.bytes[first >> self.shift..((first + count - 1) >> self.shift) + 1];
        let stage = &mut stage[MARGIN - (first & ((1 << self.shift) - 1))..][..bytes.len() << self.shift];
        let to = stage.as_mut_ptr().cast();
        // SAFETY: the stage has room for the pixels of each byte.
        unsafe {
            if BUILD_HAS_VECTORS && let Ok(width) = bytes.len().try_into() {
                let from = Plane::of_row(bytes.as_ptr().cast_mut());
                let rows = &Rows::of_planes((width, 1), (Plane::of_row(to), 1 << self.shift), (from, 1));
                return match self.shift {
                    1 => backend.run(FrameWork::new(&TwoOf4Bits, rows)).unwrap_or_default(),
                    2 => backend.run(FrameWork::new(&FourOf2Bits, rows)).unwrap_or_default(),
                    _ => _ = expand(bytes, to, |byte| EIGHT_OF_1_BIT[usize::from(byte)]),
                };
            }
            match self.shift {
                1 => {
                    let (eights, rest) = bytes.as_chunks::<8>();
                    let to = expand(eights, to, |bytes| bytes.map(|byte| OF_4_BITS[usize::from(byte)]));
                    expand(rest, to, |byte| OF_4_BITS[usize::from(byte)])
                }
                2 => {
                    expand(bytes, to, |byte| [byte >> 4, byte & 15].map(|half| OF_2_BITS[usize::from(half)]))
                }
                _ => expand(bytes, to, |byte| [byte >> 4, byte & 15].map(|half| OF_1_BIT[usize::from(half)])),
            };
        }
    }
}

/// Makes each byte the two bytes of its pixels.
#[derive(Clone, Copy)]
struct TwoOf4Bits;

impl PixelOp for TwoOf4Bits {
    type Src = OneByte;
    type Dst = BitFields<2, 5, 6>;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, byte: u32, _: u32, _: Phase) -> u32 {
        u16::from_le_bytes(OF_4_BITS[usize::from(byte as u8)]).into()
    }
}

impl VectorOp for TwoOf4Bits {
    type SrcShape = Widened;
    type DstShape = Flat<Self::Dst>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, bytes: V, _: V, _: Phase) -> V {
        bytes.shr(4).or(bytes.shl(8)).mask(0x0F0F).mul_low(bytes.splat(17))
    }
}

/// Makes each byte the four bytes of its pixels.
#[derive(Clone, Copy)]
struct FourOf2Bits;

impl PixelOp for FourOf2Bits {
    type Src = OneByte;
    type Dst = FourBytes;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, byte: u32, _: u32, _: Phase) -> u32 {
        ((byte >> 6 | byte << 4 | byte << 14 | byte << 24) & 0x0303_0303) * 85
    }
}

impl VectorOp for FourOf2Bits {
    type SrcShape = Widened;
    type DstShape = Split;

    #[inline(always)]
    fn vector<V: Lanes>(&self, bytes: V, _: [V; 2], _: Phase) -> [V; 2] {
        let (first, second) = (bytes.shr(6).or(bytes.shl(4)), bytes.shr(2).or(bytes.shl(8)));
        [first.mask(0x0303).mul_low(bytes.splat(85)), second.mask(0x0303).mul_low(bytes.splat(85))]
    }
}

/// Returns the end of what it wrote.
///
/// # Safety
/// `to` must be writable for the pixels of every item.
#[inline(always)]
unsafe fn expand<Item: Copy, Pixels>(
    items: &[Item],
    mut to: *mut u8,
    pixels_of: impl Fn(Item) -> Pixels,
) -> *mut u8 {
    for &item in items {
        // SAFETY: the caller's promise.
        unsafe {
            to.cast::<Pixels>().write_unaligned(pixels_of(item));
            to = to.add(size_of::<Pixels>());
        }
        keep_rolled();
    }
    to
}
